// The simulated date and time: every run starts at midnight on Monday 1 January 1990.
#pragma once

#include <chrono>

#include "utils/simulator/Basics.h"

namespace segue::simulator {

struct Calendar {
  unsigned year, month, day, weekday, hour, minute, second, hundredth;

  static Calendar after(u64 cycles, u64 cyclesPerSecond) {
    namespace chrono = std::chrono;
    const u64 seconds = cycles / cyclesPerSecond;
    const chrono::sys_days today = chrono::sys_days(chrono::year(1990) / 1 / 1) + chrono::days(seconds / 86400);
    const chrono::year_month_day date(today);
    return {.year = unsigned(int(date.year())),
            .month = unsigned(date.month()),
            .day = unsigned(date.day()),
            .weekday = chrono::weekday(today).c_encoding(),
            .hour = unsigned(seconds / 3600 % 24),
            .minute = unsigned(seconds / 60 % 60),
            .second = unsigned(seconds % 60),
            .hundredth = unsigned(cycles % cyclesPerSecond * 100 / cyclesPerSecond)};
  }

  /// The time stamp of every file.
  static Calendar start() { return after(0, 1); }

  /// The directory-entry formats of DOS and GEMDOS.
  u16 packedDate() const { return u16((year - 1980) << 9 | month << 5 | day); }
  u16 packedTime() const { return u16(hour << 11 | minute << 5 | second / 2); }
};

} // namespace segue::simulator
