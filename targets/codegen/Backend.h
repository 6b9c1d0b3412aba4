// The shared back end, and what a target supplies to it. Each function is scheduled, selected, allocated, laid out and
// emitted, callees first, so that a caller knows the registers of the private functions that it calls.
#pragma once

#include "ir/passes/Pipeline.h"
#include "targets/assembler/Unit.h"
#include "targets/codegen/Tables.h"

namespace segue::ir {
class Global;
class Module;
enum class Convention : uint8_t;
} // namespace segue::ir

namespace segue::codegen {

class Context;
struct Convention;
struct Function;

struct Options {
  ir::Level level = ir::Level::O0;
  /// Prove each allocation right with the independent checker.
  bool checking = false;
};

class Backend {
public:
  Backend() = default;
  Backend(const Backend &) = delete;
  Backend &operator=(const Backend &) = delete;
  virtual ~Backend() = default;

  virtual const RegisterFile &registers() const = 0;
  virtual const Convention &convention(ir::Convention which) const = 0;
  /// The registers that the allocator may also use in a function that turns out to need no frame.
  virtual Places freeWithoutFrame() const { return 0; }

  /// How many bytes a conditional branch can span before it has to skip over a jump instead. Zero for no such limit.
  virtual unsigned branchReach() const { return 0; }
  /// The most that a function's locals can take.
  virtual uint64_t largestFrame() const = 0;

  /// Tags the unit with its model, and gives each defined global a piece through Context::place.
  virtual void place(Context &context) const = 0;
  /// The offset of a global, counted from the frame that it is declared to be in.
  virtual assembler::Value addressOf(const ir::Global &global, int64_t addend, Context &context) const;
  /// The segment of a global. Globals that share one should get the same value.
  virtual assembler::Value segmentOf(const ir::Global &global, Context &context) const;
  /// Fills `function` in from its source, by running a Selector.
  virtual void select(Context &context, Function &function) const = 0;
  /// Writes an allocated function into its piece, by running an Emitter.
  virtual void emit(Context &context, Function &function) const = 0;
};

/// `module` must be legal: see ir::legalize. The unit is of no use if `diagnostics` then reports failure.
assembler::Unit compile(ir::Module &module, const Backend &backend, const Options &options, Diagnostics &diagnostics);

} // namespace segue::codegen
