#include "core/base/error.h"
#include "tests/core/formats/parsers.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <random>

namespace hololoupe::test {

class DamageTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;

    /// Changes, cuts or repeats a few bytes, with a liking for the values at which counts overflow.
    static std::string damaged(std::string bytes, std::mt19937& random) {
        for (unsigned changes = 1 + random() % 3; changes > 0 && !bytes.empty(); --changes) {
            const std::size_t at = random() % bytes.size();
            const std::array<std::string, 6> insertions{
                "\xff\xff\xff\x7f", std::string(4, '\0'), "99999999999", "-", "1e999", bytes.substr(at, 9)};
            const std::string& insertion = insertions[random() % insertions.size()];
            switch (random() % 6) {
            case 0:
                bytes.resize(at);
                break;
            case 1:
                bytes.insert(at, insertion);
                break;
            case 2:
            case 3:
                bytes.replace(at, insertion.size(), insertion);
                break;
            default:
                bytes[at] = static_cast<char>(random());
            }
        }
        return bytes;
    }

private slots:
    void eachDamagedFileIsReadOrRefused_data() {
        QTest::addColumn<std::size_t>("index");
        for (std::size_t index = 0; index < ownParsers().size(); ++index)
            QTest::newRow(ownParsers()[index].name.c_str()) << index;
    }

    void eachDamagedFileIsReadOrRefused() {
        QFETCH(std::size_t, index);
        const Parser& parser = ownParsers()[index];
        std::mt19937 random(1);
        for (const std::string& sound : parser.soundFiles) {
            parser.read(folder_.write("file", sound));
            int refused = 0;
            for (int left = 1000; left > 0; --left) {
                try {
                    parser.read(folder_.write("file", damaged(sound, random)));
                } catch (const Error&) {
                    ++refused;
                }
            }
            QVERIFY(refused > 0);
        }
    }
};

HOLOLOUPE_SUITE(DamageTest, "damage")

} // namespace hololoupe::test

#include "damage_test.moc"
