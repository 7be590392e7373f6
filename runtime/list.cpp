// The links of `list`, which is a ring through a header node.
#include <list>

namespace {

using ListNode = std::__detail::_List_node_base;

void join(ListNode* first, ListNode* second) {
  first->_M_next = second;
  second->_M_prev = first;
}

}  // namespace

void ListNode::_M_hook(ListNode* position) noexcept {
  join(position->_M_prev, this);
  join(this, position);
}

void ListNode::_M_unhook() noexcept { join(_M_prev, _M_next); }

// Moves the nodes from `first` up to `last` in front of this one.
void ListNode::_M_transfer(ListNode* first, ListNode* last) noexcept {
  if (this == last || first == last) return;
  ListNode* final_node = last->_M_prev;
  join(first->_M_prev, last);
  join(_M_prev, first);
  join(final_node, this);
}

void ListNode::_M_reverse() noexcept {
  ListNode* node = this;
  do {
    std::swap(node->_M_next, node->_M_prev);
    node = node->_M_prev;
  } while (node != this);
}

void ListNode::swap(ListNode& a, ListNode& b) noexcept {
  ListNode spare;
  join(&spare, &spare);
  spare._M_transfer(a._M_next, &a);
  a._M_transfer(b._M_next, &b);
  b._M_transfer(spare._M_next, &spare);
}
