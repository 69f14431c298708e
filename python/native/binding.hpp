// The parts of the module inarow._native. Columns count from 0 wherever they are numbers.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "native/job.hpp"
#include "request/question/arguments.hpp"

namespace inarow::python {

using request::Arguments;

void bind_questions(nb::module_& module);
void bind_engines(nb::module_& module);
void bind_pictures(nb::module_& module);

}  // namespace inarow::python
