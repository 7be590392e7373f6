// The red-black tree under `map` and `set`, after Cormen, Leiserson, Rivest and Stein, with each pair of
// mirrored cases written once.
//
// A tree has a red header, which is its `end()`. The header's parent is the root and the root's parent is the
// header. The header's left and right are the least and the greatest node.
#include <bits/stl_tree.h>

namespace {

using TreeNode = std::_Rb_tree_node_base;
// One of the two children.
using Side = TreeNode* TreeNode::*;

constexpr Side kLeft = &TreeNode::_M_left;
constexpr Side kRight = &TreeNode::_M_right;

Side opposite(Side side) { return side == kLeft ? kRight : kLeft; }
bool is_red(const TreeNode* node) { return node != nullptr && node->_M_color == std::_S_red; }

bool is_header(const TreeNode* node) {
  return node->_M_color == std::_S_red && (node->_M_parent == nullptr || node->_M_parent->_M_parent == node);
}

TreeNode* outermost(TreeNode* node, Side side) {
  while (node->*side != nullptr) node = node->*side;
  return node;
}

// The next node in order toward that side, or the header if there is none.
TreeNode* neighbor(const TreeNode* node, Side side, Side other_side) {
  if (node->*side != nullptr) return outermost(node->*side, other_side);
  while (node->_M_parent->*side == node && !is_header(node->_M_parent)) node = node->_M_parent;
  return node->_M_parent;
}

// Hangs another node, or none, where this one hangs.
void replace(TreeNode* node, TreeNode* other, TreeNode& header) {
  TreeNode* parent = node->_M_parent;
  (parent == &header         ? header._M_parent
   : parent->_M_left == node ? parent->_M_left
                             : parent->_M_right) = other;
  if (other != nullptr) other->_M_parent = parent;
}

void attach(TreeNode* parent, Side side, TreeNode* child) {
  parent->*side = child;
  if (child != nullptr) child->_M_parent = parent;
}

// The node sinks to that side, and its other child takes its place.
void rotate(TreeNode* node, Side side, TreeNode& header) {
  const Side other_side = opposite(side);
  TreeNode* rising = node->*other_side;
  replace(node, rising, header);
  attach(node, other_side, rising->*side);
  attach(rising, side, node);
}

// The paths through `node`, which may be null, have one black node too few.
void restore_black_height(TreeNode* node, TreeNode* parent, TreeNode& header) {
  while (parent != &header && !is_red(node)) {
    const Side near = parent->_M_left == node ? kLeft : kRight;
    const Side far = opposite(near);
    if (is_red(parent->*far)) {
      std::swap(parent->_M_color, (parent->*far)->_M_color);
      rotate(parent, near, header);
    }
    TreeNode* sibling = parent->*far;
    if (!is_red(sibling->_M_left) && !is_red(sibling->_M_right)) {
      sibling->_M_color = std::_S_red;
      node = parent;
      parent = node->_M_parent;
      continue;
    }
    if (!is_red(sibling->*far)) {
      std::swap(sibling->_M_color, (sibling->*near)->_M_color);
      rotate(sibling, far, header);
      sibling = parent->*far;
    }
    std::swap(sibling->_M_color, parent->_M_color);
    rotate(parent, near, header);
    node = sibling->*far;
    break;
  }
  if (node != nullptr) node->_M_color = std::_S_black;
}

}  // namespace

namespace std {

TreeNode* _Rb_tree_increment(TreeNode* node) noexcept { return neighbor(node, kRight, kLeft); }
const TreeNode* _Rb_tree_increment(const TreeNode* node) noexcept { return neighbor(node, kRight, kLeft); }

TreeNode* _Rb_tree_decrement(TreeNode* node) noexcept {
  return is_header(node) ? node->_M_right : neighbor(node, kLeft, kRight);
}
const TreeNode* _Rb_tree_decrement(const TreeNode* node) noexcept {
  return is_header(node) ? node->_M_right : neighbor(node, kLeft, kRight);
}

void _Rb_tree_insert_and_rebalance(bool goes_left, TreeNode* node, TreeNode* parent,
                                   TreeNode& header) noexcept {
  *node = {_S_red, parent, nullptr, nullptr};
  if (parent == &header) {
    header._M_parent = header._M_left = header._M_right = node;
  } else {
    const Side side = goes_left ? kLeft : kRight;
    parent->*side = node;
    if (header.*side == parent) header.*side = node;
  }
  while (node != header._M_parent && is_red(node->_M_parent)) {
    TreeNode* grandparent = node->_M_parent->_M_parent;
    const Side near = grandparent->_M_left == node->_M_parent ? kLeft : kRight;
    const Side far = opposite(near);
    grandparent->_M_color = _S_red;
    if (is_red(grandparent->*far)) {
      grandparent->_M_left->_M_color = grandparent->_M_right->_M_color = _S_black;
      node = grandparent;
      continue;
    }
    if (node->_M_parent->*far == node) rotate(node->_M_parent, near, header);
    (grandparent->*near)->_M_color = _S_black;
    rotate(grandparent, far, header);
    break;
  }
  header._M_parent->_M_color = _S_black;
}

// Iterators to other nodes must stay valid, so a successor moves into the gap, and not just its value.
TreeNode* _Rb_tree_rebalance_for_erase(TreeNode* node, TreeNode& header) noexcept {
  TreeNode* least = header._M_left == node ? neighbor(node, kRight, kLeft) : header._M_left;
  TreeNode* greatest = header._M_right == node ? neighbor(node, kLeft, kRight) : header._M_right;
  header._M_left = least;
  header._M_right = greatest;

  const bool has_two_children = node->_M_left != nullptr && node->_M_right != nullptr;
  TreeNode* leaving = has_two_children ? outermost(node->_M_right, kLeft) : node;
  TreeNode* orphan = leaving->_M_left != nullptr ? leaving->_M_left : leaving->_M_right;
  TreeNode* parent = leaving->_M_parent == node ? leaving : leaving->_M_parent;
  const bool was_black = !is_red(leaving);
  replace(leaving, orphan, header);
  if (has_two_children) {
    replace(node, leaving, header);
    attach(leaving, kLeft, node->_M_left);
    attach(leaving, kRight, node->_M_right);
    leaving->_M_color = node->_M_color;
  }
  if (was_black) restore_black_height(orphan, parent, header);
  return node;
}

}  // namespace std
