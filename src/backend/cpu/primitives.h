// Runs a step of each primitive in plan/primitives.h.
#pragma once

#include "backend/cpu/machine.h"
#include "plan/plan.h"

namespace foothill::cpu {

void run_primitive(const Machine& machine, const Arange& arange, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Constants& constants, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Reduction& reduction, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const RowFunction& function, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Scan& scan, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Sort& sort, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const TriangularSolve& solve, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Indexing& indexing, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Nonzero& nonzero, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Matmul& matmul, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Attention& attention, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Window& window, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Convolution& convolution,
                   const PrimitiveStep& step, Addresses addresses);
void run_primitive(const Machine& machine, const Random& random, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const UnpackBits& unpack, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Search& search, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const AttentionGradient& gradient,
                   const PrimitiveStep& step, Addresses addresses);
void run_primitive(const Machine& machine, const WindowArgMax& window, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const FilterGradient& gradient,
                   const PrimitiveStep& step, Addresses addresses);
void run_primitive(const Machine& machine, const Fusion& fusion, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const CtcPaths& paths, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const MatrixFunction& function,
                   const PrimitiveStep& step, Addresses addresses);
void run_primitive(const Machine& machine, const GroupedMatmul& grouped, const PrimitiveStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Loop& loop, const PrimitiveStep& step,
                   Addresses addresses);

void run_steps(const Machine& machine, std::span<const Step> steps, Addresses addresses);

}  // namespace foothill::cpu
