#include "core/formats/tables/csv_writer.h"
#include "core/formats/tables/detection_table.h"
#include "core/recipe/detection.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

namespace hololoupe::test {

class DetectionTableTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;

    std::string written(const std::vector<Detection>& detections,
                        TableLayout layout = TableLayout::HoloLoupe) {
        folder_.write("out.csv",
                      formatTable(DetectionTable{{detections.begin(), detections.end()}}.toTable(layout)));
        return contentsOf(folder_ / "out.csv");
    }

    std::vector<Detection> read(std::string_view text) {
        return readDetections(folder_.write("in.csv", text)).detections;
    }

private slots:
    void writesBothLayoutsAndReadsThemBack() {
        const std::vector<Detection> detections = {
            {0, 1.5e-6, 2e-6, -3e-6, 4e-7, 12.5, 7, 3}, {0, 1e-3}, {4}};
        const std::string ours = "frame,x_um,y_um,z_um,radius_um,strength,voxels,track,x,y,z,particle\n"
                                 "0,1.5,2,-3,0.4,12.5,7,3,1.5,2,-3,3\n"
                                 "0,1000,0,0,0,0,0,,1000,0,0,\n"
                                 "4,0,0,0,0,0,0,,0,0,0,\n";
        const std::string theirs = "HOLOGRAM NUMBER,X POSITION (m),Y POSITION (m),Z POSITION (m),"
                                   "NUMBER OF VOXEL,TRAJECTORY NUMBER\n"
                                   "1,1.500000000e-06,2.000000000e-06,-3.000000000e-06,7,3\n"
                                   "1,1.000000000e-03,0.000000000e+00,0.000000000e+00,0,-1\n"
                                   "5,0.000000000e+00,0.000000000e+00,0.000000000e+00,0,-1\n";
        QCOMPARE(written(detections), ours);
        QCOMPARE(written(read(ours)), ours);
        QCOMPARE(written(detections, TableLayout::HoloTracker), theirs);
        QCOMPARE(written(read(theirs), TableLayout::HoloTracker), theirs);
        QCOMPARE(written({}), "frame,x_um,y_um,z_um,radius_um,strength,voxels,x,y,z\n");
        QVERIFY(read(written({})).empty());
    }

    void keepsAUsersOwnXUnderAnotherName() {
        const DetectionTable table =
            readDetections(folder_.write("in.csv", "frame,x_um,y_um,z_um,x,y\n0,1,2,3,7,2\n"));
        QCOMPARE(formatTable(table.extras), "x_given\n7\n");
    }

    void readsEveryForm_data() {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const QByteArray& text) { QTest::newRow(name) << text; };
        row("semicolons", "frame;x_um;y_um;z_um;voxels\n2;1,5;20;-3,25;7");
        row("tabs", "frame\tx_um\ty_um\tz_um\tvoxels\n2\t1,5\t20\t-3,25\t7\n");
        row("BOM and CRLF", "\xef\xbb\xbf"
                            "frame,x_um,y_um,z_um,voxels\r\n2,1.5,20,-3.25,7\r\n");
        row("CR", "frame,x_um,y_um,z_um,voxels\r2,1.5,20,-3.25,7\r");
        row("blank rows", "\n,,,,\nframe,x_um,y_um,z_um,voxels,,\n\n 2 , 1.5 ,20,-3.25,7,,\n,,,,\n");
        row("title", "Run 3; cells, 20 \xb0 C\n\nframe,x_um,y_um,z_um,voxels\n2,1.5,20,-3.25,7\n");
        row("case and order", "Voxels,Z (mm),Y_NM,X (\xb5m),FRAME\n7,-0.00325,20000,1.5,2.0\n");
        row("quotes", "note,frame,x_um,y_um,z_um,voxels\n\"a,\n\"\"b\"\"\",2,\"1,5\",20,\"-3,25\",7\n");
        row("units", "frame,x,y,z_mm,voxels\n-,\xc2\xb5m,[nm],mm,\n2,1.5,20000,-0.00325,7\n");
        row("thousands elsewhere", "frame,x_um,y_um,z_um,voxels,area\n2,1.5,20,-3.25,7,\"1,234.5\"\n");
        row("a hologram with no object",
            "HOLOGRAM NUMBER,OBJECT NUMBER,X POSITION (m),Y POSITION (m),Z POSITION (m),NUMBER OF VOXEL\n"
            "2,0,0,0,0,0\n3,1,1.5e-6,2e-5,-3.25e-6,7\n");
        row("no header, five columns", "3.0,1.5,20.0,-3.25,7.0\n");
        row("no header, six columns", "3;1;1,5E-06;2E-05;-3,25E-06;7\n");
        QByteArray little = "\xff\xfe", big = "\xfe\xff";
        for (const char letter :
             std::string_view("frame\tx_\xb5m\ty_um\tz_um\tvoxels\r\n2\t1.5\t20\t-3.25\t7\r\n")) {
            little.append(letter).append('\0');
            big.append('\0').append(letter);
        }
        row("UTF-16", little);
        row("UTF-16, big-endian", big);
    }

    void readsEveryForm() {
        QFETCH(QByteArray, text);
        QCOMPARE(written(read(text.toStdString())), written({{2, 1.5e-6, 20e-6, -3.25e-6, 0, 0, 7}}));
    }

    void refusesWhatItCouldMisread_data() {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* cause, const QByteArray& text) { QTest::newRow(cause) << text; };
        const QByteArray header = "frame,x_um,y_um,z_um\n";
        row("in.csv: it is empty", "\n");
        row("line 3: y_um: \"abc\" is not a number", header + "\n0,1,abc,3\n");
        row("z_um: \"nan\" is not a number", header + "0,1,2,nan\n");
        row("x_um: the cell is empty", header + "0,,2,3\n");
        row("line 2: it has 5 cells rather than 4", header + "0,1,5,2,3\n");
        row("only 3 of the 4 cells", header + "0,1,2");
        row("\"0.5\" is not a whole number", header + "0.5,1,2,3\n");
        row("thousands", header + "0,1.5,\"1,234\",3\n");
        row("never closed", header + "0,1,2,\"3\n");
        row("x_um has the unit mm under it", header + ",mm,um,um\n0,1,2,3\n");
        row("x_um is missing", "frame,x,y,z\n0,1,2,3\n");
        row("two columns", "frame,x_um,y_um,z_um,X_um\n");
        row("no header that names", "0,1,2,3\n");
        row("not in HoloTracker's units", "1,1,94.1,1.5,2.0,730\n");
        row("workbook", "PK\x03\x04");
    }

    void refusesWhatItCouldMisread() {
        QFETCH(QByteArray, text);
        VERIFY_CONTAINS(messageOf([&] { read(text.toStdString()); }), QTest::currentDataTag());
    }
};

HOLOLOUPE_SUITE(DetectionTableTest, "detection_table")

} // namespace hololoupe::test

#include "detection_table_test.moc"
