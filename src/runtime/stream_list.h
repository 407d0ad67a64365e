#pragma once

#include <cstddef>

namespace foothill {

class Stream;

// A list whose links are members of the streams, so a change takes constant time and cannot fail.
class StreamList {
 public:
  // A stream's place in at most one list.
  class Link {
   public:
    explicit Link(Stream* stream) : stream_(stream) {}
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    [[nodiscard]] bool is_in(const StreamList& list) const { return list_ == &list; }

    void leave() {
      if (list_ == nullptr) return;
      previous_->next_ = next_;
      next_->previous_ = previous_;
      --list_->size_;
      list_ = nullptr;
    }

   private:
    friend class StreamList;

    Stream* stream_;
    StreamList* list_ = nullptr;
    Link* previous_ = this;
    Link* next_ = this;
  };

  [[nodiscard]] size_t size() const { return size_; }
  // Null if the list is empty.
  [[nodiscard]] Stream* front() const { return ends_.next_->stream_; }

  // The stream leaves the place that it had, in this list or another.
  void push_back(Link& link) {
    link.leave();
    link.list_ = this;
    link.previous_ = ends_.previous_;
    link.next_ = &ends_;
    ends_.previous_->next_ = &link;
    ends_.previous_ = &link;
    ++size_;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (const Link* link = ends_.next_; link != &ends_; link = link->next_) visit(*link->stream_);
  }

 private:
  Link ends_{nullptr};  // closes the ring
  size_t size_ = 0;
};

}  // namespace foothill
