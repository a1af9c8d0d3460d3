#include "app/python/native/bindings.h"
#include "core/recipe/settings/setting.h"

namespace hololoupe::python {

void bindSettings(nb::module_& module) {
    using Type = SettingValue::Type;
    module.def("parse_length", parseLength);
    nb::class_<Setting>(module, "Setting")
        .def_ro("option", &Setting::option)
        .def_ro("help", &Setting::help)
        .def_prop_ro("keyword", &Setting::keyword)
        .def_prop_ro("form", [](const Setting& setting) { return setting.value.form; })
        .def_prop_ro("choices", [](const Setting& setting) { return setting.value.choices; })
        .def_prop_ro("absent_word", [](const Setting& setting) { return setting.value.absentWord; })
        .def_prop_ro("is_list", [](const Setting& setting) { return setting.value.isList; })
        .def_prop_ro("is_length", [](const Setting& setting) { return setting.value.type == Type::Length; })
        .def_prop_ro("is_text", [](const Setting& setting) { return setting.value.type == Type::Text; })
        .def_prop_ro("is_switch", [](const Setting& setting) { return setting.value.type == Type::Switch; });
    module.def("settings", recipeSettings, nb::rv_policy::copy);
}

} // namespace hololoupe::python
