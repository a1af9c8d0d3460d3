#pragma once

#include "app/gui/features/export/feature.h"
#include "core/jobs/batch/batch.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QTreeWidget;

namespace hololoupe {

/// Applies the open document to many recordings, and lists how it went with each.
class BatchDialog : public QDialog {
    Q_OBJECT
public:
    BatchDialog(const ExportContext& context, QWidget* parent);
    ~BatchDialog() override;

private:
    enum class Job { Picture, Values, Focus, Measure, Objects, Locate };

    void chooseRecordings(bool asFolder);
    void chooseFolder();
    void suggestName();
    BatchJob job() const;
    BatchRequest request() const;
    void start();
    void showItem(const BatchItem& item);
    void showState();

    const ExportContext& context_;
    std::vector<BatchInput> recordings_;
    QComboBox* job_;
    QCheckBox *focusesEach_, *savesDocuments_;
    QLineEdit *folder_, *name_;
    QTreeWidget* list_;
    QLabel* status_;
    QPushButton *start_, *stop_;
};

} // namespace hololoupe
