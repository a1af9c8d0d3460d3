// Shortest augmenting paths, after Jonker and Volgenant (1987). A search touches only the rows that compete
// with the new one, so the work follows the size of each crowd rather than that of the problem.
#include "core/analysis/tracks/assignment.h"

#include <limits>
#include <queue>
#include <utility>

namespace hololoupe {
namespace {

class Assignment {
public:
    /// Each row must have an offer that no other row has.
    Assignment(std::vector<std::vector<Offer>> offers, int columns)
        : offers_(std::move(offers)), taken_(offers_.size()), columns_(columns) {}

    /// Keeps the assignment optimal for the rows added so far.
    void add(int row) {
        const int end = findCheapestPathFrom(row);
        const double length = columns_[end].distance;
        for (const int index : reached_) {
            Column& column = columns_[index];
            column.price += std::max(length - column.distance, 0.0);
            column.distance = unreached;
            column.isSettled = false;
        }
        reached_.clear();
        shiftAlongPath(row, end);
    }

    int columnOf(int row) const { return taken_[row].column; }

private:
    static constexpr double unreached = std::numeric_limits<double>::infinity();

    struct Column {
        std::optional<int> owner;
        double price = 0; ///< Added to its costs, it makes each row's own column the cheapest for that row.

        // The state of one search:
        double distance = unreached;
        int bidder = 0;
        double bid = 0;
        bool isSettled = false;
    };

    /// Dijkstra's search, up to the first column that is free.
    int findCheapestPathFrom(int row) {
        using Entry = std::pair<double, int>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
        int end = 0;
        double shortest = unreached;
        const auto bidFrom = [&](int bidder, double start) {
            for (const auto [index, cost] : offers_[bidder]) {
                Column& column = columns_[index];
                const double distance = start + cost + column.price;
                if (column.isSettled || distance >= std::min(column.distance, shortest))
                    continue;
                if (column.distance == unreached)
                    reached_.push_back(index);
                column.distance = distance;
                column.bidder = bidder;
                column.bid = cost;
                if (column.owner) {
                    queue.emplace(distance, index);
                } else {
                    shortest = distance;
                    end = index;
                }
            }
        };

        bidFrom(row, 0);
        while (!queue.empty() && queue.top().first < shortest) {
            Column& column = columns_[queue.top().second];
            queue.pop();
            if (column.owner && !std::exchange(column.isSettled, true))
                bidFrom(*column.owner, column.distance - taken_[*column.owner].cost - column.price);
        }
        return end;
    }

    /// Each row on the path takes the column that it bid for, and leaves its own to the row before.
    void shiftAlongPath(int firstRow, int end) {
        for (int index = end;;) {
            Column& column = columns_[index];
            column.owner = column.bidder;
            index = std::exchange(taken_[column.bidder], Offer{index, column.bid}).column;
            if (column.bidder == firstRow)
                return;
        }
    }

    std::vector<std::vector<Offer>> offers_;
    std::vector<Offer> taken_;
    std::vector<Column> columns_;
    std::vector<int> reached_;
};

} // namespace

std::vector<std::optional<int>> assignColumns(std::vector<std::vector<Offer>> offers, int columns,
                                              double costOfNone, const Progress& progress) {
    // Taking no column is taking a spare one, of which each row has its own.
    const int rows = static_cast<int>(offers.size());
    for (int row = 0; row < rows; ++row)
        offers[row].push_back({columns + row, costOfNone});

    Assignment assignment(std::move(offers), columns + rows);
    for (int row = 0; row < rows; ++row) {
        if (row % 256 == 0)
            progress.report(static_cast<double>(row) / rows);
        assignment.add(row);
    }

    std::vector<std::optional<int>> result(rows);
    for (int row = 0; row < rows; ++row)
        if (assignment.columnOf(row) < columns)
            result[row] = assignment.columnOf(row);
    return result;
}

} // namespace hololoupe
