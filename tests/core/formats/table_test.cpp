#include "core/base/table.h"
#include "core/export/origin.h"
#include "core/formats/tables/csv_writer.h"
#include "core/jobs/link.h"
#include "tests/core/formats/reading.h"

namespace hololoupe::test {

class TableTest : public QObject {
    Q_OBJECT

    using Numbers = Column::Numbers;
    using Texts = Column::Texts;

private slots:
    void appendsByHeadingAndLeavesTheRestBlank() {
        Table table{{"a", "", Numbers{1}, Column::Notation::Exact},
                    {"b", "", Numbers{2}, Column::Notation::Exact}};
        table.append({{"b", "", Texts{"two"}}, {"c", "s", Numbers{3}, Column::Notation::Exact}});
        QCOMPARE(formatTable(table), "a,b,c_s\n1,2,\n,two,3\n");
        QCOMPARE(formatTable(table.rowsAt(std::array{1, -1})), "a,b,c_s\n,two,3\n,,\n");
    }

    void linkingCarriesFurtherColumnsAlong() {
        const ScratchFolder folder;
        const auto first = folder.write(
                       "1.csv",
                       "frame;label;x_um;y_um;z_um;mass (pg)\n0;007;1,5;1;1;2,25\n0;=lost;90;90;9;1\n"),
                   second = folder.write("2.csv", "frame,x_um,y_um,z_um,label\n1,1.6,1,1,b\n");
        const Linked linked =
            linkTable(readParts({first, second}), {.search = 1e-6, .minLength = 2}, ShortTracks::Drop);
        QCOMPARE(formatTable(linked.table.toTable()),
                 "frame,x_um,y_um,z_um,radius_um,strength,voxels,track,x,y,z,particle,label,mass (pg)\n"
                 "0,1.5,1,1,0,0,0,0,1.5,1,1,0,007,2.25\n1,1.6,1,1,0,0,0,0,1.6,1,1,0,b,\n");
    }

    void readsMicrometresInAnyEncoding() {
        const ScratchFolder folder;
        for (const auto& [unit, metres] : {std::pair{"\xb5m", 2e-6},
                                           {"\xe6m", 2e-6},
                                           {"\u00b5m", 2e-6},
                                           {"\u03bcm", 2e-6},
                                           {"\ufffdm", 2e-6},
                                           {"\u00a0m", 2.0},
                                           {"\xa0m", 2.0}}) {
            const auto file = folder.write("in.csv", fmt::format("frame,X ({}),y_um,z_um\n0,2,0,0\n", unit));
            QCOMPARE(readDetections(file).detections.front().x, metres);
        }
    }

    void quotesOnlyWhatTheSeparatorNeeds() {
        const Table table{{"x", "um", Numbers{-1.5, 0.1 * 3}},
                          {"a, b", "", Texts{"say \"hi\"", "two\nlines"}}};
        QCOMPARE(formatTable(table), "x_um,\"a, b\"\n-1.5,\"say \"\"hi\"\"\"\n0.3,\"two\nlines\"\n");
        QCOMPARE(formatTable({{"x", "um", Numbers{1e-7}}, {"a, b", "", Texts{"a\tb"}}}, '\t'),
                 "x_um\ta, b\n1e-07\t\"a\tb\"\n");
    }

    void keepsTextFromBecomingAFormula() {
        Table table;
        for (const char* name : {"=1+1", "+a", "-a", "@a", "a=b", ""})
            table.add({name});
        QCOMPARE(formatTable(table), "'=1+1,'+a,'-a,'@a,a=b,\n");
    }

    void replacesAFileOrSaysWhyNot() {
        const ScratchFolder folder;
        const auto file = folder.write("out.csv", "an older and longer table");
        exportTable(file, {{"n", "", Numbers{16777216}}}, {});
        QCOMPARE(contentsOf(file), "n\n16777216\n");
        VERIFY_CONTAINS(messageOf([&] { exportTable(folder / "absent/out.csv", {}, {}); }), "absent/out.csv");
    }
};

HOLOLOUPE_SUITE(TableTest, "table")

} // namespace hololoupe::test

#include "table_test.moc"
