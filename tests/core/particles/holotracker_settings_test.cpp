#include "core/formats/tables/holotracker_settings.h"
#include "core/recipe/locate_settings.h"
#include "core/recipe/recipe.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

namespace hololoupe::test {

class HoloTrackerSettingsTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;
    Recipe recipe_;
    LocateSettings settings_;

    void load(std::string_view text) {
        importHoloTrackerSettings(folder_.write("last_param.json", text), recipe_, settings_);
    }

private slots:
    void init() {
        recipe_ = {};
        settings_ = {};
    }

    void takesEverySetting() {
        load(R"({"wavelength": "532e-9", "pixel_size": "3.45e-6", "objective_magnification": "20",
                 "medium_optical_index": "1,33", "distance_ini": "10e-6", "step": "2e-6", "number_of_planes": "51",
                 "high_pass": "8", "low_pass": 90, "focus_type": "SUM_OF_VARIANCE", "sum_size": "9",
                 "nb_StdVar_threshold": "12.5", "min_voxel": "4", "max_voxel": "900",
                 "batch_threshold": "compute on 1st hologram", "image_type": "BMP"})");
        QVERIFY((recipe_.optics == Optics{532e-9, 3.45e-6, 20, 1.33}));
        QCOMPARE(recipe_.depthRange.value_or(DepthRange()).from, 10e-6);
        QCOMPARE(recipe_.depthRange.value_or(DepthRange()).to, 110e-6);
        QVERIFY(recipe_.planes == 51);
        QVERIFY((recipe_.band == Band{8, 90}));
        QCOMPARE(recipe_.pad, Pad::None);
        QVERIFY((settings_ == LocateSettings{LocateMethod::Threshold, VoxelScore::Variance, 9, 12.5, true, 4,
                                             900, 10e-6}));
    }

    void findsTheMeanThatAnotherComputerNamed() {
        const auto mean = folder_.write("mean.npy", "");
        load(
            R"({"remove_mean": true, "cleaning_type": "subtraction", "holo_size_x": "512", "holo_size_y": "256",
                 "mean_hologram_image_path": "C:\\Users\\lab\\mean.npy"})");
        QVERIFY(recipe_.background == Background::from(mean));
        QCOMPARE(recipe_.backgroundMethod, BackgroundMethod::Subtract);
        QVERIFY((recipe_.reading.middle == Size{512, 256}));
    }

    void takesZeroForNoCutOffAndBlankForUnset() {
        recipe_.optics.wavelength = 405e-9;
        load(R"({"wavelength": "", "high_pass": "15", "low_pass": "0"})");
        QCOMPARE(recipe_.optics.wavelength, 405e-9);
        QVERIFY((recipe_.band == Band{15, 1e9}));
        load(R"({"high_pass": "0", "low_pass": "0"})");
        QVERIFY(!recipe_.band);
    }

    void changesNothingOnAnError() {
        for (const auto& [text, cause] :
             {std::pair{R"({"wavelength": "5e-7", "focus_type": "MEAN_GEO_ALL"})", "focus_type"},
              {R"({"sum_size": "wide"})", "last_param.json: sum_size"},
              {R"({"sum_size": "3", "min_voxel": "-1"})", "min_voxel"},
              {R"({"wavelength": "660"})", "wavelength"},
              {R"({"step": "1e-6"})", "distance_ini is missing"},
              {R"({"connectivity": "6"})", "26 neighbours"},
              {R"({"colour": "red"})", "none of HoloTracker's"},
              {"{", "not valid JSON"}}) {
            VERIFY_CONTAINS(messageOf([this, json = text] { load(json); }), cause);
            QVERIFY(recipe_ == Recipe() && settings_ == LocateSettings());
        }
    }
};

HOLOLOUPE_SUITE(HoloTrackerSettingsTest, "holotracker_settings")

} // namespace hololoupe::test

#include "holotracker_settings_test.moc"
