#include "targets/codegen/Context.h"

namespace segue::codegen {

using Contents = assembler::Piece::Contents;

assembler::SymbolId Context::symbol(const ir::Global &global) {
  assembler::SymbolId &id = symbols_[&global];
  if (id == assembler::SymbolId::None) {
    id = unit.symbol(global.name());
    unit[id].isPublic = global.isDefined() && global.linkage == ir::Linkage::External && !isCommon(global);
    unit[id].isRequired = global.retained && !global.isDefined();
    unit[id].isWeak = global.weak;
  }
  return id;
}

Contents Context::contentsOf(const ir::Global &global) {
  const auto *variable = ir::dyn_cast<ir::Variable>(&global);
  if (!variable)
    return Contents::Code;
  if (variable->readOnly)
    return Contents::Constants;
  const bool isZero = variable->references.empty() && llvm::all_of(variable->bytes, [](uint8_t byte) { return !byte; });
  return isZero && variable->section.empty() ? Contents::Zeros : Contents::Data;
}

bool Context::isCommon(const ir::Global &global) {
  const auto *variable = ir::dyn_cast<ir::Variable>(&global);
  return variable && variable->defined && variable->tentative && variable->linkage == ir::Linkage::External &&
         variable->section.empty() && !variable->retained && !variable->weak;
}

assembler::Piece &Context::place(const ir::Global &global) {
  assembler::Piece &piece = unit.pieces.emplace_back();
  piece.contents = contentsOf(global);
  piece.droppable = !global.retained;
  if (const auto *variable = ir::dyn_cast<ir::Variable>(&global))
    piece.alignment = variable->alignment;
  pieces_[&global] = &piece;
  return piece;
}

Interface Context::resolveAs(ir::Convention convention, const ir::Signature &signature) const {
  return resolve(backend.convention(convention), signature, module.layout());
}

Interface Context::interfaceOf(const ir::Instruction &call) {
  const ir::Function *callee = call.callee();
  if (!callee || callee->signature().convention != ir::Convention::Private)
    return resolveAs(call.attributes.signature->convention, *call.attributes.signature);
  if (const auto known = private_.find(callee); known != private_.end())
    return known->second;
  return private_[callee] = resolveAs(ir::Convention::Register, callee->signature());
}

Interface Context::entryOf(const ir::Function &function) {
  if (const auto known = private_.find(&function); known != private_.end())
    return known->second;
  const ir::Convention convention = function.signature().convention;
  Interface interface = resolveAs(convention, function.signature());
  if (convention != ir::Convention::Private)
    return interface;
  interface.isOpen = true;
  for (auto &words : interface.parameters)
    for (Passage &word : words)
      word.places = word.onStack() ? word.places : interface.clobbers;
  return interface;
}

} // namespace segue::codegen
