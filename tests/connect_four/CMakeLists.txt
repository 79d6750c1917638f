riposte_add_test(connect_four SOURCES connect_four_test.cpp LIBRARIES example_common LABELS threads)

if(EXISTS /dev/full)
  add_test(NAME connect_four.full_disk
    COMMAND sh -c [[echo 4455 | "$0" solve > /dev/full]] $<TARGET_FILE:connect_four>)
  set_tests_properties(connect_four.full_disk PROPERTIES PASS_REGULAR_EXPRESSION "cannot write")
endif()
