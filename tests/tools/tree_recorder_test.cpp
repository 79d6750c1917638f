#include <cstddef>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>

#include <doctest/doctest.h>

#include <riposte/search/alpha_beta.hpp>
#include <riposte/search/expectiminimax.hpp>
#include <riposte/tools/tree_recorder.hpp>

#include "support/drawn_tree.hpp"
#include "support/tic_tac_toe.hpp"

namespace {

using Tree = games::DrawnTree<int>;

int count(std::string_view text, std::string_view part) {
  int found = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    ++found;
  }
  return found;
}

/// The tree of every textbook: the second branch is refuted by its first leaf.
Tree::Node textbook_tree() {
  const auto branch = [](int a, int b, int c) {
    return Tree::turn(1, {Tree::leaf(a), Tree::leaf(b), Tree::leaf(c)});
  };
  return Tree::turn(0, {branch(12, 3, 8), branch(2, 4, 6), branch(14, 5, 2)});
}

struct AwkwardLabels : Tree {
  std::string label;
  std::string state_text(State) const { return label; }
  std::string move_text(Move) const { return label; }
};

std::string picture_with_label(const std::string& label) {
  const AwkwardLabels game{{}, label};
  const Tree::Node root = Tree::turn(0, {Tree::leaf(1)});
  riposte::TreeRecorder tree{game};
  CHECK(riposte::alpha_beta(game, &root, {}, {}, tree).value == 1);
  return tree.dot();
}

TEST_CASE("the picture shows values, windows, cut-offs and the chosen line") {
  const Tree::Node root = textbook_tree();
  riposte::TreeRecorder tree{Tree{}};
  CHECK_THROWS_AS(static_cast<void>(tree.dot()), riposte::Error);
  CHECK(riposte::alpha_beta(Tree{}, &root, {}, {}, tree).stats.expanded == 10);
  const std::string dot = tree.dot();
  CHECK(count(dot, " -> ") == 10);
  CHECK(count(dot, R"(n0 [label="max 3\n")") == 1);
  CHECK(count(dot, R"(n5 [label="min ≤ 2\nα=3 β=∞\ncut-off skips 2\n")") == 1);
  CHECK(count(dot, R"(n0 -> n1 [label=" 0", color)") == 1);
  CHECK(count(dot, R"(n1 -> n3 [label=" 1", color)") == 1);
  CHECK(count(dot, "penwidth=3") == 5);
}

TEST_CASE("a chance state shows its probabilities, and a second search replaces the first") {
  const Tree::Node first = textbook_tree();
  const Tree::Node root =
      Tree::turn(0, {Tree::dice({{0.25, Tree::leaf(10)}, {0.75, Tree::leaf(0)}}), Tree::leaf(3)});
  riposte::TreeRecorder tree{Tree{}};
  CHECK(riposte::expectiminimax(Tree{}, &first, {}, {}, tree).value == 3);
  CHECK(riposte::expectiminimax(Tree{}, &root, {}, {}, tree).value == 3);
  const std::string dot = tree.dot();
  CHECK(count(dot, " -> ") == 4);
  CHECK(count(dot, "chance 2.5") == 1);
  CHECK(count(dot, "1 (p=0.75)") == 1);
}

TEST_CASE("the chosen line and the upper levels survive the cap") {
  const games::TicTacToe game;
  for (const int most : {1, 4, 10, 18, 50}) {
    CAPTURE(most);
    riposte::TreeRecorder tree{game, {.max_nodes = most}};
    CHECK(riposte::alpha_beta(game, {}, {}, {}, tree).value == 0);
    const std::string dot = tree.dot();
    CHECK(count(dot, "fillcolor") == most);
    CHECK(count(dot, " -> ") == most - 1);
    CHECK(count(dot, "penwidth=3") == 2 * std::min(most, 10) - 1);
    if (most >= 18) CHECK(count(dot, "n0 -> ") == 9);
  }
  CHECK_THROWS_AS(riposte::TreeRecorder(game, {.max_nodes = 0}), riposte::Error);
}

TEST_CASE("labels stay text") {
  CHECK(count(picture_with_label("\"]; x -> y [\\N &lt; é\x1b\xff\nend\\"),
              R"(\"]; x -> y [\\N &amp;lt; é??\lend\\)") == 3);
  CHECK(picture_with_label(std::string(100'000, 'x')).size() < 10'000);
}

#ifdef DOT_PROGRAM
TEST_CASE("Graphviz reads the picture, and finds no more nodes than were searched") {
  std::string every_byte = "\"]; x -> y; z [label=\"";
  for (int byte = 0; byte < 256; ++byte) every_byte += static_cast<char>(byte);
  std::ofstream("labels.dot") << picture_with_label(every_byte + std::string(20'000, '&'));
  REQUIRE(std::system("\"" DOT_PROGRAM "\" -Tsvg labels.dot > labels.svg 2> labels.log") == 0);
  std::ostringstream svg;
  svg << std::ifstream("labels.svg").rdbuf();
  CHECK(count(svg.str(), "class=\"node\"") == 2);
  CHECK(std::ifstream("labels.log").peek() == EOF);
}
#endif

}  // namespace
