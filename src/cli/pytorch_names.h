// Which of PyTorch's operators torch_npu serves with each aclnn operator.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace foothill::cli {

std::vector<std::string> pytorch_names_of(std::string_view aclnn_name);

// Whether the two name one operator, as "torch.linalg.qr" and "linalg_qr" do.
bool is_same_pytorch_name(std::string_view a, std::string_view b);

}  // namespace foothill::cli
