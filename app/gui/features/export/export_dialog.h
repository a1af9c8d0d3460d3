#pragma once

#include "app/gui/features/export/feature.h"
#include "app/gui/features/export/shown_request.h"
#include "app/gui/widgets/form.h"
#include "app/gui/widgets/page_fields.h"
#include "core/export/request.h"

#include <QDialog>

class QCheckBox;
class QDoubleSpinBox;
class QComboBox;

class QLabel;
class QSpinBox;

namespace hololoupe {

/// Asks what to export and where, and then exports it in the background.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(const ExportContext& context, QWidget* parent);
    ~ExportDialog() override;

private:
    enum class Extent { One, Depths, Frames };

    /// An entry of the list of formats.
    struct Offer {
        const ExportFormat* format;
        bool isDeepGrey = false;

        bool takesBars() const { return format->isPainted() && !isDeepGrey; }
    };

    static std::vector<Offer> allOffers();
    Offer offer() const;
    ExportRequest request() const;
    QStringList endings() const;
    void addDrawnChoices(const ExportRequest& shown);
    void applyDrawnChoices(ExportRequest& request) const;
    void showChoices();
    void showSummary(const ExportRequest& chosen, Size size);
    void showPreview(ExportRequest chosen);
    void chooseFileAndExport();

    const ExportContext& context_;
    Form* form_;
    QComboBox *view_, *extent_, *format_;
    QSpinBox* planes_;
    QCheckBox *scaleBar_, *colourBar_, *bothPanes_, *partInView_;
    std::map<Annotation, QCheckBox*> annotations_;
    PageFields* page_;
    ExportPreview* preview_;
    QDoubleSpinBox* rate_;
    QWidget* bars_;
    QLabel* summary_;
    QPushButton* go_;
};

} // namespace hololoupe
