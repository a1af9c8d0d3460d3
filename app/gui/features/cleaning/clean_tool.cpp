#include "app/gui/features/cleaning/clean_tool.h"

#include "app/gui/features/cleaning/clean_markers.h"
#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/drawing.h"

#include "core/recipe/scale.h"
#include <QCheckBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QPainterPath>
#include <QSpinBox>
#include <QToolBar>

namespace hololoupe {
namespace {

/// A wider outline has most likely joined several objects.
constexpr double largestFoundRadius = 160;

double toTenths(double pixels) {
    return std::round(pixels * 10) / 10;
}

} // namespace

CleanTool::CleanTool(const CleaningContext& context, QObject* parent) : Tool(parent), context_(context) {}

Tool::Description CleanTool::describe() const {
    return {"clean", tr("Clean"), "C",
            tr("Click an object's rings, or drag along a fibre. Hold B to compare.")};
}

void CleanTool::addOptions(QToolBar& bar) {
    finds_ = new QCheckBox(tr("Find the object"));
    finds_->setObjectName("cleanFinds");
    finds_->setChecked(true);
    finds_->setToolTip(
        tr("<qt>A click finds the object's depth, centre and size. Without this, or with Ctrl held, it "
           "cleans the circle shown, in the plane shown.</qt>"));
    radius_ = new QSpinBox;
    radius_->setObjectName("cleanRadius");
    radius_->setRange(1, 2000);
    radius_->setValue(20);
    radius_->setSuffix(tr(" px"));
    radius_->setAccessibleName(tr("Radius"));
    radius_->setToolTip(tr("Also [ and ], or Ctrl+scroll"));
    kind_ = new QComboBox;
    kind_->setObjectName("cleanKind");
    kind_->setAccessibleName(tr("Kind of clean"));
    kind_->addItems({titleOf(CleanKind::Remove), titleOf(CleanKind::Fill), titleOf(CleanKind::Zero)});
    kind_->setToolTip(
        tr("<qt><b>Remove</b> takes out the object, its rings and its twin image.<br><b>Fill</b> paints "
           "it over with the level around it.<br><b>Zero</b> sets it to exactly 0.</qt>"));
    for (QWidget* widget : std::initializer_list<QWidget*>{finds_, new QLabel(tr("Radius")), radius_, kind_})
        bar.addWidget(widget);

    everywhere_ = new QCheckBox(tr("All frames"));
    everywhere_->setToolTip(
        tr("<qt>For dust that stands still. Otherwise a clean is for the frame shown.</qt>"));
    QAction* forFilms = bar.addWidget(everywhere_);
    connect(&context_.player, &Player::changed, forFilms,
            [this, forFilms] { forFilms->setVisible(context_.document.frameCount() > 1); });

    // Whoever sets a radius means it to be used.
    connect(radius_, &QSpinBox::valueChanged, this, [this] {
        finds_->setChecked(false);
        emit changed();
    });
    connect(&context_.document, &ObservedDocument::opened, this, [this] {
        kind_->setCurrentIndex(static_cast<int>(context_.document.recipe().kind().defaultClean()));
    });
}

std::optional<CleanTool::Grip> CleanTool::gripAt(const Pointer& pointer) const {
    if (pointer.modifiers & Qt::ControlModifier || !context_.viewState.guides().cleanMarkers)
        return std::nullopt;
    const std::vector<Clean>& cleans = context_.document.recipe().cleans;
    std::optional<Grip> grip;
    for (std::size_t index = 0; index < cleans.size(); ++index) {
        const double distance = cleans[index].distanceTo(pointer.point()), radius = cleans[index].radius;
        const bool atRim = distance > radius * 0.6 && pointer.isNear(distance - radius);
        if ((atRim || distance < radius) && cleans[index].appliesTo(context_.document.frame()) &&
            (!grip || grip->index != context_.viewState.marks().clean))
            grip = Grip{index, atRim};
    }
    return grip;
}

bool CleanTool::press(const Pointer& pointer) {
    const Recipe& recipe = context_.document.recipe();
    pressed_ = pointer.point();
    hasMoved_ = false;
    gesture_ = context_.document.beginGesture();
    grip_ = gripAt(pointer);
    context_.viewState.mark(&Marks::clean, grip_ ? std::optional(grip_->index) : std::nullopt);
    if (grip_) {
        gripped_ = recipe.cleans[grip_->index];
        return true;
    }
    const QPoint pixel = pointer.pixel.toPoint();
    if (!recipe.optics.known() ||
        !planeRegionOf(recipe, context_.document.size()).contains(pixel.x(), pixel.y()))
        return false;
    // The plane on the screen, which may lag behind the slider.
    const double z =
        dependsOnDepth(context_.renderer.shownView()) ? context_.renderer.rendering().recipe.z : recipe.z;
    draft_ = Clean{pointer.snapped(), z, static_cast<double>(radius_->value()),
                   static_cast<CleanKind>(kind_->currentIndex())};
    if (context_.document.frameCount() > 1 && !everywhere_->isChecked())
        draft_->frame = context_.renderer.rendering().frameIndex;
    return true;
}

void CleanTool::drag(const Pointer& pointer) {
    hovered_ = pointer;
    hasMoved_ |= !pointer.isNear(pressed_);
    if (hasMoved_ && grip_)
        dragGripped(pointer);
    else if (hasMoved_ && draft_)
        extendStroke(pointer);
    emit changed();
}

void CleanTool::dragGripped(const Pointer& pointer) {
    Clean moved = gripped_;
    if (grip_->atRim)
        moved.radius = std::max(1.0, toTenths(moved.distanceTo(pointer.point())));
    else
        moved.moveBy(std::round(pointer.pixel.x() - pressed_.x), std::round(pointer.pixel.y() - pressed_.y));
    const QString name = grip_->atRim ? tr("Resize clean %1") : tr("Move clean %1");
    context_.editor.editClean(
        grip_->index, name.arg(grip_->index + 1), [&](Clean& clean) { clean = moved; }, gesture_);
}

void CleanTool::extendStroke(const Pointer& pointer) {
    const Point last = draft_->path().back(), next = pointer.snapped();
    const bool hasGoneOn = Line{last, next}.length() >= std::max(2.0, draft_->radius / 2);
    if (hasGoneOn && draft_->stroke.size() + 1 < maxStrokePoints)
        draft_->stroke.push_back(next);
}

void CleanTool::release(const Pointer& pointer) {
    grip_.reset();
    std::optional<Clean> draft = std::exchange(draft_, std::nullopt);
    if (!draft)
        return;
    if (hasMoved_ && draft->path().back() != pointer.snapped())
        draft->stroke.push_back(pointer.snapped());
    if (hasMoved_ || !finds_->isChecked() || pointer.modifiers & Qt::ControlModifier)
        return add(*draft);
    context_.autofocus.identify(draft->centre, [this, draft](const FoundObject& found) {
        if (found.radius > largestFoundRadius)
            return context_.notices.show({"focus", Notice::Kind::Advice,
                                          tr("That object is too large or too crowded to outline. Bring it "
                                             "into focus, set the radius, and Ctrl+click it.")});
        Clean clean = *draft;
        clean.centre = {toTenths(found.centre.x), toTenths(found.centre.y)};
        clean.z = roundedDepth(context_.document.recipe().optics, found.focus.z);
        clean.radius = toTenths(found.radius);
        add(clean);
    });
}

void CleanTool::add(const Clean& clean) {
    const std::vector<Clean>& cleans = context_.document.recipe().cleans;
    const std::size_t index = cleans.size();
    if (index > 0 && cleans.back() == clean) // A second click, while the first was being looked into.
        return;
    if (!context_.editor.edit(tr("Add clean %1").arg(index + 1),
                              [&](Recipe& recipe) { recipe.cleans.push_back(clean); }))
        return;
    context_.viewState.mark(&Marks::clean, index);
    emit context_.notices.announced(tr("Cleaned at a depth of %1").arg(lengthText(clean.z)));
}

void CleanTool::hover(const std::optional<Pointer>& pointer) {
    hovered_ = pointer;
    emit changed();
}

bool CleanTool::wheel(double notches, Qt::KeyboardModifiers modifiers) {
    if (!(modifiers & (Qt::ControlModifier | Qt::AltModifier)))
        return false;
    // Whoever holds Ctrl is about to Ctrl+click, and the plain click can stay as it is.
    const bool finds = finds_->isChecked();
    scaleRadius(notches);
    finds_->setChecked(finds);
    return true;
}

bool CleanTool::key(const QKeyEvent& event) {
    if (event.key() != Qt::Key_BracketLeft && event.key() != Qt::Key_BracketRight)
        return false;
    scaleRadius(event.key() == Qt::Key_BracketLeft ? -1 : 1);
    return true;
}

/// Of the selected clean while the mouse is on it, else of the tool.
void CleanTool::scaleRadius(double notches) {
    const auto scaled = [notches](double radius) {
        return std::clamp(radius + notches * std::max(1.0, std::round(radius / 10)), 1.0, 2000.0);
    };
    std::optional<Pointer> plain = hovered_;
    if (plain)
        plain->modifiers = {};
    const std::optional<Grip> grip = plain ? gripAt(*plain) : std::nullopt;
    if (!grip || grip->index != context_.viewState.marks().clean)
        return radius_->setValue(qRound(scaled(radius_->value()) + (notches > 0 ? 0.49 : -0.49)));
    // One turn of the wheel is one step of the history.
    if (!sinceScaling_.isValid() || sinceScaling_.elapsed() > 1000)
        gesture_ = context_.document.beginGesture();
    sinceScaling_.start();
    context_.editor.editClean(
        grip->index, tr("Resize clean %1").arg(grip->index + 1),
        [&](Clean& clean) { clean.radius = toTenths(scaled(clean.radius)); }, gesture_);
}

QCursor CleanTool::cursor() const {
    const std::optional<Grip> grip = grip_ || draft_ || !hovered_ ? grip_ : gripAt(*hovered_);
    return !grip ? Qt::CrossCursor : grip->atRim ? Qt::SizeFDiagCursor : Qt::SizeAllCursor;
}

void CleanTool::paint(QPainter& painter, const Backdrop& backdrop) const {
    if (draft_ && hasMoved_)
        return strokeOutlined(painter, outlineOf(*draft_, backdrop.mapping), QPen(Qt::white, 1.5));
    if (!hovered_ || grip_ || gripAt(*hovered_))
        return;
    const bool isExact = !finds_->isChecked() || hovered_->modifiers & Qt::ControlModifier;
    strokeOutlined(painter,
                   outlineOf({hovered_->point(), 0, static_cast<double>(radius_->value())}, backdrop.mapping),
                   QPen(Qt::white, 1.5, isExact ? Qt::SolidLine : Qt::DotLine));
}

} // namespace hololoupe
