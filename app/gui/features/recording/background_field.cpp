#include "app/gui/features/recording/background_field.h"

#include "app/gui/state/preferences.h"
#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/file_field.h"

#include <QFileDialog>

namespace hololoupe {

BackgroundField::BackgroundField(const RecordingContext& context) : context_(context) {
    setObjectName("background");
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    connect(this, &QComboBox::activated, this, [this](int index) {
        const auto entry = static_cast<Entry>(itemData(index).toInt());
        // It goes on showing what is in use until the new one has loaded.
        shown_.reset();
        showRecipe();
        choose(entry);
    });
    connect(&context.document, &ObservedDocument::changed, this, &BackgroundField::showRecipe);
}

void BackgroundField::choose(Entry entry) {
    Background background;
    if (entry == Entry::ChosenFile) {
        background = context_.document.recipe().background;
    } else if (entry == Entry::AskForFile || entry == Entry::AskForFolder) {
        const QString title = tr("Choose the background");
        background = Background::from(
            toPath(entry == Entry::AskForFile
                       ? askForImage(this, title)
                       : QFileDialog::getExistingDirectory(this, title, preferences::lastFolder())));
        if (background.file.empty())
            return;
    } else if (entry == Entry::Moving) {
        background = {.kind = Background::Kind::Moving,
                      .window = std::min(21, context_.document.frameCount())};
    } else if (entry != Entry::None) {
        background.kind = entry == Entry::Mean ? Background::Kind::Mean : Background::Kind::Median;
    }
    context_.editor.setBackground(background);
}

void BackgroundField::showRecipe() {
    const Background& background = context_.document.recipe().background;
    const std::pair state(background, context_.document.frameCount() > 1);
    if (std::exchange(shown_, state) == state)
        return;
    clear();
    const auto add = [&](Entry entry, const QString& title, bool isCurrent = false) {
        addItem(title, static_cast<int>(entry));
        if (isCurrent)
            setCurrentIndex(count() - 1);
    };
    add(Entry::None, tr("None"));
    if (background.kind == Background::Kind::File)
        add(Entry::ChosenFile,
            toText(background.dataset.empty() ? background.file.filename().string() : background.dataset),
            true);
    if (state.second) {
        add(Entry::Mean, tr("Mean of the film"), background.kind == Background::Kind::Mean);
        add(Entry::Median, tr("Median of the film"), background.kind == Background::Kind::Median);
        add(Entry::Moving, tr("Moving mean"), background.kind == Background::Kind::Moving);
    }
    add(Entry::AskForFile, tr("A file…"));
    add(Entry::AskForFolder, tr("A folder…"));
}

} // namespace hololoupe
