// Memory for types and syntax trees, which all last as long as their translation unit and need no destructors.
#pragma once

#include <type_traits>

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Allocator.h>

namespace segue::frontend {

class Arena {
public:
  template <class T> T *make(const T &value) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (allocate(sizeof(T), alignof(T))) T(value);
  }
  template <class T> llvm::MutableArrayRef<T> copy(llvm::ArrayRef<T> items) {
    static_assert(std::is_trivially_destructible_v<T>);
    return items.copy(allocator_);
  }
  void *allocate(size_t bytes, size_t alignment) { return allocator_.Allocate(bytes, alignment); }

private:
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, size_t{1} << 16> allocator_;
};

} // namespace segue::frontend
