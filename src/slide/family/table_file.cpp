#include "slide/family/table_file.hpp"

#include <algorithm>
#include <limits>

#include "support/text/concat.hpp"

namespace inarow {
namespace slide {
namespace {

constexpr std::int32_t max_planes = 30;

SlideFamily read_family(support::StoredFile& file) {
  const auto numbers = file.read_array<std::int32_t>(5);
  const SlideFamily family{{numbers[0], numbers[1]}, numbers[2], numbers[3], numbers[4]};
  try {
    check_family(family);
  } catch (const InputError& error) {
    file.refuse(error.what());
  }
  return family;
}

std::size_t read_plane_count(support::StoredFile& file, const FamilyIndex& layout) {
  const auto count = file.read<std::int32_t>();
  if (count < 1 || count > max_planes || layout.plane_words() > file.bytes_left()) {
    file.refuse("its size does not suit its family of boards");
  }
  return static_cast<std::size_t>(count);
}

}  // namespace

void write_table(support::StoredFileWriter& file, const SlideFamily& family, const Distances& distances,
                 support::Work& work) {
  constexpr std::size_t words_per_piece = std::size_t{1} << 18U;
  const std::vector<ConstWords>& planes = distances.planes();
  for (const std::int32_t number : {family.size.width, family.size.height, family.connect, family.black,
                                    family.white, static_cast<int>(planes.size())}) {
    file.write(number);
  }
  file.write_array(distances.blocks());
  work.stage("saving the table", planes.size() * planes.front().size());
  for (const ConstWords plane : planes) {
    for (std::size_t first = 0; first < plane.size(); first += words_per_piece) {
      const ConstWords piece = plane.subspan(first, std::min(words_per_piece, plane.size() - first));
      work.poll();
      file.write_array(piece);
      work.advance(piece.size());
    }
  }
  file.commit();
}

}  // namespace slide

class SlideTable::Contents {
 public:
  Contents(const std::filesystem::path& path, support::Work& work)
      : file_(path, slide::table_kind, [&] { work.poll(); }),
        layout_(slide::read_family(file_)),
        planes_(slide::read_plane_count(file_, layout_)),
        blocks_(file_.read_array<slide::Mask>(layout_.blocks())),
        words_(file_.leave_words(planes_ * static_cast<std::uint64_t>(layout_.plane_words()),
                                 work.memory_limit() / 2)),
        distances_(layout_, blocks_, words_, planes_) {
    file_.expect_end();
  }

  [[nodiscard]] const SlideFamily& family() const noexcept { return layout_.family(); }
  [[nodiscard]] const slide::Distances& distances() const noexcept { return distances_; }

  /// Refuses a question from another family.
  [[nodiscard]] slide::Start start_of(const SlideQuestion& question) const {
    const Board& board = question.board;
    const SlideFamily asked{board.size(), question.connect, board.stones(Colour::black),
                            board.stones(Colour::white)};
    if (asked != family()) {
      file_.refuse(
          support::concat("the table holds ", slide::describe(family()), ", not ", slide::describe(asked)));
    }
    return {slide::stones_of(board), question.first};
  }

 private:
  support::StoredFile file_;
  slide::FamilyIndex layout_;
  std::size_t planes_;
  std::span<const slide::Mask> blocks_;
  support::WordsOnDemand words_;
  slide::Distances distances_;
};

SlideTable::SlideTable(const std::filesystem::path& file, const Control& control) {
  support::Work work(control);
  work.stage("checking the table");
  contents_ = std::make_shared<const Contents>(file, work);
}

const SlideFamily& SlideTable::family() const noexcept { return contents_->family(); }

std::optional<int> SlideTable::distance(const SlideQuestion& question) const {
  return contents_->distances().distance(contents_->start_of(question));
}

std::optional<SlideSolution> SlideTable::shortest(const SlideQuestion& question) const {
  const auto path = contents_->distances().path(contents_->start_of(question));
  if (!path) return std::nullopt;
  return slide::replay(question, *path);
}

BigCount SlideTable::count_shortest(const SlideQuestion& question, const Control& control) const {
  support::Work work(control);
  return contents_->distances().count_solutions(contents_->start_of(question), work);
}

}  // namespace inarow
