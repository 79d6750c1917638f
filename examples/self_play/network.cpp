#include "self_play/network.hpp"

// The linter reads this file on machines without the runtime too.
#if __has_include(<onnxruntime_cxx_api.h>)

#include <onnxruntime_cxx_api.h>

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>

#include <fmt/format.h>

#include <riposte/core/random.hpp>

namespace self_play {
namespace {

constexpr const char* input_name = "boards";
constexpr std::array output_names{"values", "priors"};

/// A matrix with a row for each board of a batch.
Ort::ValueInfo batch_of(const char* name, std::int64_t width) {
  const Ort::TensorTypeAndShapeInfo shape(ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, {-1, width});
  return Ort::ValueInfo(name, Ort::TypeInfo::CreateTensorInfo(shape.GetConst()).GetConst());
}

/// One hidden layer and two heads, with the small random weights that training starts from.
Ort::Model untrained_model() {
  Ort::Graph graph;
  riposte::Rng rng;
  const auto add_layer = [&](const std::string& from, const std::string& to,
                             std::array<std::int64_t, 2> shape, const char* activation) {
    auto weights = Ort::Value::CreateTensor<float>(Ort::AllocatorWithDefaultOptions(), shape.data(),
                                                   shape.size());
    for (float& weight : std::span(weights.GetTensorMutableData<float>(),
                                   static_cast<std::size_t>(shape[0] * shape[1])))
      weight = static_cast<float>(rng.unit() - 0.5) / 4;
    graph.AddInitializer(to + "_weights", weights, false);
    Ort::Node product("MatMul", "", to + "_product", {from, to + "_weights"}, {to + "_sums"});
    graph.AddNode(product);
    Ort::Node activated(activation, "", to + "_activation", {to + "_sums"}, {to});
    graph.AddNode(activated);
  };
  constexpr std::int64_t hidden_size = 32;
  add_layer(input_name, "hidden", {Network::board_size, hidden_size}, "Relu");
  add_layer("hidden", output_names[0], {hidden_size, 1}, "Tanh");
  add_layer("hidden", output_names[1], {hidden_size, Network::policy_size}, "Softmax");

  std::vector<Ort::ValueInfo> inputs;
  inputs.push_back(batch_of(input_name, Network::board_size));
  graph.SetInputs(inputs);
  std::vector<Ort::ValueInfo> outputs;
  outputs.push_back(batch_of(output_names[0], 1));
  outputs.push_back(batch_of(output_names[1], Network::policy_size));
  graph.SetOutputs(outputs);

  Ort::Model model({{"", 18}});
  model.AddGraph(graph);
  return model;
}

std::vector<float> floats(const Ort::Value& tensor, const char* name, std::size_t count) {
  const auto shape = tensor.GetTensorTypeAndShapeInfo();
  if (shape.GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT ||
      shape.GetElementCount() != count) {
    throw std::runtime_error(fmt::format("the model's '{}' must hold {} floats", name, count));
  }
  const auto* first = tensor.GetTensorData<float>();
  return {first, first + count};
}

}  // namespace

struct Network::Runtime {
  Ort::Env environment{ORT_LOGGING_LEVEL_ERROR};
  Ort::MemoryInfo memory = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
  Ort::Session session{nullptr};
};

Network::Network(const std::filesystem::path& model, const std::filesystem::path& copy)
    : runtime_(std::make_unique<Runtime>()) {
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1);
  if (!copy.empty()) {
    // Higher levels would write operators that only this runtime knows.
    options.SetGraphOptimizationLevel(ORT_ENABLE_BASIC).SetOptimizedModelFilePath(copy.c_str());
  }
  runtime_->session = model.empty()
                          ? Ort::Session(runtime_->environment, untrained_model(), options)
                          : Ort::Session(runtime_->environment, model.c_str(), options);
}

Network::~Network() = default;

Network::Output Network::run(std::span<float> boards) const {
  const std::size_t count = boards.size() / board_size;
  const std::array<std::int64_t, 2> shape{static_cast<std::int64_t>(count), board_size};
  const auto input = Ort::Value::CreateTensor(runtime_->memory, boards.data(), boards.size(),
                                              shape.data(), shape.size());
  const auto outputs = runtime_->session.Run(Ort::RunOptions{nullptr}, &input_name, &input, 1,
                                             output_names.data(), output_names.size());
  return {floats(outputs[0], output_names[0], count),
          floats(outputs[1], output_names[1], count * policy_size)};
}

}  // namespace self_play

#endif
