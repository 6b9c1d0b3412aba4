// A program to run, and how.
#pragma once

#include <limits>
#include <optional>
#include <span>

#include "utils/simulator/Basics.h"

namespace segue::simulator {

class Profile;

struct Program {
  std::span<const u8> file;
  std::string name;      ///< Upper case, without folders.
  std::string arguments; ///< Separated by single spaces.
};

struct Settings {
  bool has186 = false;
  bool has8087 = true;
  u64 maxCycles = std::numeric_limits<u64>::max();
  /// Cycles between timer interrupts, if they are to come even when the program has not hooked them.
  std::optional<u64> timerPeriod;
  Profile *profile = nullptr;
};

struct Outcome {
  int status = 0;
  std::string statistics;
};

// These throw Stop.
Outcome runDosProgram(const Program &program, const Settings &settings);
Outcome runTosProgram(const Program &program, const Settings &settings);

} // namespace segue::simulator
