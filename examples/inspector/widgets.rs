//! A widget for each of a material's macros and visible properties.

use glyphfx::Color;
use glyphfx::material::{Editor, Macro, Material, MaterialError, Property, Texture, Value, Widget};

pub fn inspect(ui: &mut egui::Ui, material: &Material) -> Result<(), MaterialError> {
    for Macro { name, options, .. } in material.effect().macros() {
        let before = material.macro_value(name).unwrap_or_default();
        let (mut value, mut is_on) = (before.clone(), before != "0");
        if !options.is_empty() {
            egui::ComboBox::from_label(name).selected_text(&before).show_ui(ui, |ui| {
                options
                    .iter()
                    .for_each(|option| _ = ui.selectable_value(&mut value, option.clone(), option));
            });
        } else if ui.checkbox(&mut is_on, name).changed() {
            value = is_on.to_string();
        }
        if value != before {
            material.set_macro(name, value)?;
        }
    }
    for pass in material.passes() {
        let mut shown =
            pass.properties.iter().filter(|property| property.editor.visible).peekable();
        if shown.peek().is_some() {
            ui.strong(&pass.name);
        }
        for Property { name, value, editor, .. } in shown {
            if let Some(value) = ui.horizontal(|ui| edit(ui, value, editor)).inner? {
                material.set(
                    &if pass.name.is_empty() {
                        name.clone()
                    } else {
                        format!("{}.{name}", pass.name)
                    },
                    value,
                )?;
            }
        }
    }
    Ok(())
}

/// The new value, if the user changed it.
fn edit(ui: &mut egui::Ui, value: &Value, editor: &Editor) -> Result<Option<Value>, MaterialError> {
    let title = egui::RichText::new(&editor.display_name);
    let label = ui.label(if editor.deprecated { title.strikethrough() } else { title });
    if !editor.tooltip.is_empty() {
        label.on_hover_text(&editor.tooltip);
    }
    let mut numbers = value.numbers().to_vec();
    match (value, editor.widget) {
        (Value::Texture(texture), _) => {
            let id = ui.next_auto_id();
            let mut name =
                ui.data_mut(|data| data.remove_temp(id)).or(texture.name()).unwrap_or_default();
            let field = ui.text_edit_singleline(&mut name);
            if field.has_focus() {
                ui.data_mut(|data| data.insert_temp(id, name.clone()));
            }
            return field.lost_focus().then(|| Texture::open(&name).map(Value::from)).transpose();
        }
        (Value::Vec3(_) | Value::Vec4(_), Some(Widget::Color)) => {
            let mut bytes = [0, 1, 2, 3].map(|channel| {
                numbers.get(channel).map_or(255, |share| (255.0 * share).round() as u8)
            });
            let is_changed = ui.color_edit_button_srgba_unmultiplied(&mut bytes).changed();
            return Ok(
                is_changed.then(|| Color::rgba(bytes[0], bytes[1], bytes[2], bytes[3]).into())
            );
        }
        (Value::Float(number), Some(Widget::Boolean)) => {
            let mut is_on = *number != 0.0;
            return Ok(ui.checkbox(&mut is_on, "").changed().then(|| is_on.into()));
        }
        _ => {}
    }
    let mut drag = |number: &mut f32| match editor.range {
        Some([min, max, step]) => ui.add(
            egui::Slider::new(number, min..=max)
                .step_by(step.into())
                .clamping(egui::SliderClamping::Edits),
        ),
        None => ui.add(egui::DragValue::new(number).speed(0.01)),
    };
    let changes = numbers.iter_mut().map(&mut drag).filter(egui::Response::changed).count();
    Ok(Value::from_numbers(&numbers).filter(|_| changes > 0))
}
