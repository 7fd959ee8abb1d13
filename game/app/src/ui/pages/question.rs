//! A study's questions: one of a few answers, a place on a line, free text, or the first or second run.

use egui::{Align2, Color32, vec2};
use zr_lab::study::{Answer, Item, Prompt, Reply, Slider};

use crate::ui::canvas::{AMBER, Canvas, FADED};
use crate::ui::menu::{Menu, TEXT_WIDTH};
use crate::ui::number_keys::NumberKeys;
use crate::ui::slider::SliderHandle;
use crate::ui::text_entry::{Exit, TextEntry};

/// An answer while it is being given.
#[derive(Default)]
pub struct Draft {
    text: TextEntry,
    handle: SliderHandle,
    keys: NumberKeys,
    /// What was answered before the participant went back.
    earlier: Option<Answer>,
}

impl Draft {
    pub fn for_prompt(prompt: &Prompt) -> Self {
        let Prompt::Question { earlier: Some(earlier), item, .. } = prompt else { return Self::default() };
        let mut draft = Self { text: TextEntry::with_text(earlier.to_string()), ..Self::default() };
        draft.handle.place = item.options().iter().position(|option| option.1 == *earlier);
        draft.earlier = Some(earlier.clone());
        draft
    }

    pub(super) fn question(&mut self, menu: &mut Menu, item: &Item, has_previous: bool) -> Option<Reply> {
        if item.free_text {
            return self.free_text(menu, item, has_previous);
        }
        let answer = match item.slider() {
            Some(slider) => self.on_a_line(menu, &slider),
            None => self.among_options(menu, item),
        };
        menu.y += 14.0;
        let canvas = menu.canvas;
        let leaves = !item.required && menu.button(canvas.say("Leave unanswered"), "");
        let goes_back = has_previous && menu.button(canvas.say("Previous question"), "");
        (answer.is_some() || leaves).then_some(Reply::Answer(answer)).or(goes_back.then_some(Reply::PreviousQuestion))
    }

    pub(super) fn first_or_second(&mut self, menu: &mut Menu) -> Option<Reply> {
        let labels = ["The first", "The second"].map(|run| menu.canvas.say(run).to_owned());
        self.pick(menu, &labels, None).map(|index| Reply::Choice { second: index == 1 })
    }

    fn free_text(&mut self, menu: &mut Menu, item: &Item, has_previous: bool) -> Option<Reply> {
        let exit = self.text.draw(menu, TEXT_WIDTH);
        let text = self.text.text.trim();
        let answer = (!text.is_empty()).then(|| Answer::Text(text.to_owned()));
        let lacks_number = item.needs_number() && answer.as_ref().and_then(Answer::number).is_none();
        if lacks_number {
            hint(menu.canvas, "Please type a number.", AMBER);
        }
        match exit? {
            Exit::Back => has_previous.then_some(Reply::PreviousQuestion),
            Exit::Next if lacks_number || (item.required && answer.is_none()) => None,
            Exit::Next => Some(Reply::Answer(answer)),
        }
    }

    fn among_options(&mut self, menu: &mut Menu, item: &Item) -> Option<Answer> {
        let mut options = item.options();
        let marked = |(label, answer): &(String, Answer)| match self.earlier.as_ref() == Some(answer) {
            true => format!("{}   ({})", label.trim_end(), menu.canvas.say("your earlier answer")),
            false => label.clone(),
        };
        let labels: Vec<_> = options.iter().map(marked).collect();
        let points = options.iter().map(|option| if let Answer::Number(point) = option.1 { Some(point) } else { None });
        self.pick(menu, &labels, points.collect()).map(|index| options.swap_remove(index).1)
    }

    /// Draws a row for each label. The `points` of a scale are their own keys, and other answers count from 1.
    fn pick(&mut self, menu: &mut Menu, labels: &[String], points: Option<Vec<i16>>) -> Option<usize> {
        let shows_keys = points.is_none();
        let keys = points.unwrap_or_else(|| (1..).take(labels.len()).collect());
        let typed = self.keys.take(&menu.input, &keys);
        if let Some(row) = typed {
            menu.select(row);
        }
        let is_at_once = NumberKeys::are_single_digits(&keys);
        let help =
            if is_at_once { "A number key chooses its answer." } else { "You can type a number, and press Enter." };
        hint(menu.canvas, help, FADED);
        let mut picked = typed.filter(|_| is_at_once);
        for (index, (label, key)) in labels.iter().zip(keys).enumerate() {
            if shows_keys {
                menu.key_cap(&key.to_string());
            }
            picked = menu.button(label, "").then_some(index).or(picked);
        }
        picked
    }

    fn on_a_line(&mut self, menu: &mut Menu, slider: &Slider) -> Option<Answer> {
        let canvas = menu.canvas;
        let typed = self.keys.take(&menu.input, &slider.points).filter(|_| !slider.is_analogue);
        self.handle.place = typed.or(self.handle.place);
        if self.handle.draw(menu, slider, TEXT_WIDTH) || typed.is_some() {
            menu.select(0);
        }
        hint(canvas, "Click on the line, or move along it with left and right.", FADED);
        let goes_on = menu.button_if(self.handle.place.is_some(), canvas.say("Next"), "");
        self.handle.place.filter(|_| goes_on).map(|place| Answer::Number(slider.points[place]))
    }
}

/// It stands in the corner, because eleven answers leave no room below them.
fn hint(canvas: &Canvas, english: &str, color: Color32) {
    let corner = canvas.screen.right_bottom() - vec2(26.0, 20.0);
    canvas.wrapped_at(corner, Align2::RIGHT_BOTTOM, canvas.say(english), 20.0, 330.0, color);
}
