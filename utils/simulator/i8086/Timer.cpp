#include "utils/simulator/i8086/Timer.h"

#include <utility>

#include "utils/simulator/i8086/Dos.h"

namespace segue::simulator::i8086 {
namespace {

using namespace std::string_view_literals;

constexpr u8 timerVector = 8, userVector = 0x1C;
constexpr u16 controllerPort = 0x20, counterPort = 0x40, modePort = 0x43;
constexpr u8 endOfInterrupt = 0x20, endOfTimerInterrupt = 0x60;
constexpr u64 cyclesPerCount = 4, largestDivisor = 0x10000;

constexpr u16 handlerSegment = serviceSegment + 0x100;
constexpr std::string_view handler = "\xFB\x1E\x50\x52"     // sti; push ds; push ax; push dx
                                     "\xB8\x40\x00\x8E\xD8" // mov ax, 40h; mov ds, ax
                                     "\x83\x06\x6C\x00\x01" // add word ptr [6Ch], 1
                                     "\x83\x16\x6E\x00\x00" // adc word ptr [6Eh], 0
                                     "\xCD\x1C\xFA"         // int 1Ch; cli
                                     "\xB0\x20\xE6\x20"     // mov al, 20h; out 20h, al
                                     "\x5A\x58\x1F\xCF"sv;  // pop dx; pop ax; pop ds; iret

} // namespace

Timer::Timer(Memory &memory, Cpu &cpu, std::optional<u64> period)
    : memory_(memory),
      cpu_(cpu),
      forced_(period.has_value()),
      period_(period.value_or(cyclesPerCount * largestDivisor)),
      nextTick_(period_) {
  memory.setText(handlerSegment, 0, handler);
  memory.setWord(0, timerVector * 4, 0);
  memory.setWord(0, timerVector * 4 + 2, handlerSegment);
  cpu.onOutput = [this](u16 port, u8 value) { output(port, value); };
  cpu.onHalt = [this] { return halt(); };
}

bool Timer::isWanted() const {
  return forced_ || memory_.word(0, timerVector * 4 + 2) != handlerSegment ||
         memory_.word(0, userVector * 4 + 2) != serviceSegment;
}

void Timer::update(bool mayInterrupt) {
  for (; nextTick_ <= cpu_.timing.cycles8088(); nextTick_ += period_) {
    if (isWanted()) {
      pending_ = true;
      continue;
    }
    u32 ticks = (u32{memory_.word(biosData, Ticks + 2)} << 16 | memory_.word(biosData, Ticks)) + 1;
    memory_.setWord(biosData, Ticks, ticks);
    memory_.setWord(biosData, Ticks + 2, ticks >> 16);
  }
  if (pending_ && mayInterrupt && !inService_ && cpu_.interruptible()) {
    pending_ = false;
    inService_ = true;
    cpu_.takeInterrupt(timerVector);
  }
}

/// A new divisor takes effect after the current period, as in modes 2 and 3.
void Timer::output(u16 port, u8 value) {
  if (port == controllerPort && (value == endOfInterrupt || value == endOfTimerInterrupt)) {
    inService_ = false;
  } else if (port == modePort && value >> 6 == 0) {
    lowByte_.reset();
  } else if (port == counterPort && !lowByte_) {
    lowByte_ = value;
  } else if (port == counterPort) {
    u64 divisor = value << 8 | *std::exchange(lowByte_, std::nullopt);
    period_ = cyclesPerCount * (divisor ? divisor : largestDivisor);
  }
}

bool Timer::halt() {
  if (!pending_)
    cpu_.timing.waitUntil(nextTick_);
  return !inService_;
}

} // namespace segue::simulator::i8086
