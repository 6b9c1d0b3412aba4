// The standard library's functions, as far as the compiler knows them without a header.
#pragma once

#include "frontend/sema/SemaContext.h"

namespace segue::frontend {

struct LibraryFunction {
  QualType type;
  Properties properties;
};

bool isLibraryFunction(std::string_view name);
std::optional<LibraryFunction> findLibraryFunction(std::string_view name, Types &types);
/// What a function of this name is known to do, however it was declared.
Properties libraryProperties(std::string_view name);

/// The type that a letter stands for in the tables of functions and builtins: `v` void, `b` bool, `i` int, `l` long,
/// `q` long long, `z` size_t, `f` float, `d` double, `e` long double, `p` void *, `s` char *, and `2`, `4` and `8`
/// unsigned integers of so many bytes. A capital is unsigned, or points to const.
QualType typeOfLetter(char letter, Types &types);

} // namespace segue::frontend
