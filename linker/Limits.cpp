// Refuses layouts that cannot work, naming what takes the room.
#include <algorithm>
#include <ranges>

#include "linker/Program.h"

namespace segue::linker {
namespace {

constexpr size_t contributorsShown = 5;
constexpr uint64_t largestImage = 256 << 20;
constexpr uint64_t segmentedMemory = uint64_t{frameSize} * paragraphSize;
constexpr auto addresses = std::views::transform([](Segment &segment) { return &segment; });

void noteContributors(const Program &program, Diagnostics::Report report, std::span<Segment *const> segments) {
  struct Contributor {
    uint64_t size;
    const Segment *segment;
    const Placement *placement;
  };
  std::vector<Contributor> contributors;
  llvm::DenseMap<const Unit *, uint64_t> byUnit;
  for (const Segment *segment : segments) {
    if (segment->reserved)
      contributors.push_back({segment->reserved, segment, nullptr});
    for (const Placement *placement : segment->pieces) {
      contributors.push_back({placement->piece->size, segment, placement});
      byUnit[placement->unit] += placement->piece->size;
    }
  }
  std::ranges::stable_sort(contributors, std::greater(), &Contributor::size);
  for (auto [size, segment, placement] : llvm::ArrayRef(contributors).take_front(contributorsShown)) {
    if (placement && size)
      report.note("{} bytes: {}", size, placement->unit->describe(*placement));
    else if (!placement && size > paragraphSize)
      report.note("{} bytes: {}", size,
                  segment == program.stack ? "the stack, which -mstack-size= sets" : segment->name);
  }
  if (byUnit.size() > 1 && contributors.size() > contributorsShown) {
    const Unit &largest =
        *std::ranges::max_element(program.units, {}, [&](const Unit &unit) { return byUnit.lookup(&unit); });
    report.note("the largest file is '{}', with {} bytes in all", largest.object.name, byUnit[&largest]);
  }
}

void checkFrame(Program &program, std::string_view kind, const std::string &name, std::span<Segment *const> segments,
                uint64_t size) {
  if (size <= frameSize || program.diags.errorCount() >= errorLimit)
    return;
  auto report = program.diags.error("{} {} needs {} bytes, which is {} more than the 64 KB that it can hold", kind,
                                    name, size, size - frameSize);
  noteContributors(program, report, segments);
  bool code = llvm::all_of(segments, [](const Segment *segment) { return segment->isCode() || segment->size() == 0; });
  report.note("{}", code ? program.target.cures.code : program.target.cures.data);
}

void checkFrames(Program &program) {
  for (Segment &segment : program.segments) {
    bool isHugeObject = segment.pieces.size() == 1 && !segment.isCode() && segment.pieces[0]->piece->size > frameSize;
    if (!segment.group && !isHugeObject)
      checkFrame(program, "segment", segment.name, std::array{&segment}, segment.end - segment.frame);
    if (Group *group = segment.group; group && group->segments.front() == &segment) {
      auto last = std::ranges::max(group->segments, {}, &Segment::end);
      auto first = std::ranges::min(group->segments, {}, &Segment::start);
      if (first->start < group->frame)
        program.diags
            .error(first->rule->where, "segment {} lies below the start of its group {}", first->name, group->name)
            .note("list a group's segments in address order");
      else
        checkFrame(program, "group", group->name, group->segments, last->end - group->frame);
    }
  }
}

void checkRuleLimits(Program &program) {
  auto sameRule = [](const Segment &a, const Segment &b) { return a.rule == b.rule; };
  for (auto segments : std::views::chunk_by(program.segments, sameRule)) {
    const Rule &rule = *segments.front().rule;
    uint64_t size = segments.back().end - segments.front().start;
    if (!rule.limit || size <= *rule.limit)
      continue;
    std::vector<Segment *> parts(std::from_range, segments | addresses);
    noteContributors(program,
                     program.diags.error(rule.where, "{} needs {} bytes, but its limit is {}", segments.front().name,
                                         size, *rule.limit),
                     parts);
  }
}

void checkMemory(Program &program) {
  std::vector<Segment *> all(std::from_range, program.segments | addresses);
  uint64_t end = std::ranges::max(all, {}, &Segment::end)->end;
  uint64_t most = program.target.segmented ? segmentedMemory : uint64_t{1} << 32;
  if (end > most) {
    auto report = program.diags.error("the program needs {} bytes, but the processor can address only {}", end, most);
    noteContributors(program, report, all);
    report.note("make the largest smaller");
  }
}

void checkOverlaps(Program &program) {
  struct Span {
    uint64_t start, end;
    const Segment *segment;
  };
  std::vector<Span> spans;
  for (const Segment &segment : program.segments) {
    if (segment.size() == 0)
      continue;
    spans.push_back({segment.start, segment.end, &segment});
    if (segment.stored != segment.start)
      spans.push_back({segment.stored, segment.stored + segment.size(), &segment});
    if (segment.rule->load &&
        (segment.stored < program.origin || segment.stored + segment.size() - program.origin > largestImage))
      program.diags
          .error(segment.rule->where, "segment {} at {:#x} is outside a file that starts at {:#x}", segment.name,
                 segment.stored, program.origin)
          .note("list segments in address order, and give those in RAM 'copy: true' or 'load: false'");
  }
  std::ranges::stable_sort(spans, {}, &Span::start);
  for (size_t i = 1; i < spans.size() && !program.diags.failed(); ++i)
    if (const Span &before = spans[i - 1]; spans[i].start < before.end)
      program.diags
          .error(spans[i].segment->rule->where, "segment {} at {:#x} overlaps {}, which ends at {:#x}",
                 spans[i].segment->name, spans[i].start, before.segment->name, before.end)
          .note("move one of them with 'address'");
}

} // namespace

void checkLimits(Program &program) {
  if (program.target.segmented)
    checkFrames(program);
  checkRuleLimits(program);
  if (!program.diags.failed())
    checkMemory(program);
  if (!program.diags.failed())
    checkOverlaps(program);
}

} // namespace segue::linker
