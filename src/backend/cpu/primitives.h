// Runs a step of each primitive in plan/primitives.h.
#pragma once

#include "backend/cpu/machine.h"
#include "plan/primitives.h"

namespace foothill::cpu {

void run_primitive(const Machine& machine, const Ramp& ramp, const BlockStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Reduction& reduction, const BlockStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const RowFunction& function, const BlockStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Indexing& indexing, const BlockStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Product& product, const BlockStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Attention& attention, const BlockStep& step,
                   Addresses addresses);
void run_primitive(const Machine& machine, const Convolution& convolution, const BlockStep& step,
                   Addresses addresses);

}  // namespace foothill::cpu
