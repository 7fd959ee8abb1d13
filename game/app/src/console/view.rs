//! The experimenter's end: statuses come on standard input, and orders go to standard output.

use std::io;
use std::sync::mpsc::{Receiver, TryRecvError};

use anyhow::Result;
use zr_platform::InputEvent;
use zr_render::{AdapterClass, Detail, DrawList, UiFrame};
use zr_shaders::Latch;

use super::{Status, UPDATES_PER_S, listen, say};
use crate::game::Controls;
use crate::scene::Quality;
use crate::ui::{ExperimenterPage, Ui};
use crate::viewer::{self, View, Wishes};

struct Desk {
    statuses: Receiver<Status>,
    status: Status,
    page: ExperimenterPage,
    controls: Controls,
    ui: Ui,
}

pub fn show(monitor: u32) -> Result<()> {
    let (status, page, controls) = Default::default();
    // A pad is the participant's, whichever window has the focus.
    let title = "Experimenter - Zombie Runner";
    let monitor = Some(monitor);
    let reads_pads = false;
    let wishes =
        Wishes { title, size_px: [960, 600], monitor, back_end: None, frames_per_s: UPDATES_PER_S, reads_pads };
    viewer::show(wishes, Desk { statuses: listen(io::stdin())?, status, page, controls, ui: Ui::new() })
}

impl View for Desk {
    fn detail(&mut self, _: AdapterClass) -> Detail {
        Quality::Low.detail(1.0)
    }

    fn input(&mut self, event: InputEvent, now_s: f64) {
        self.controls.note(event, now_s);
        self.controls.queue_for_menu(event);
    }

    fn frame(&mut self, now_s: f64, size_px: [u32; 2], _: &mut DrawList) -> Result<Option<(UiFrame, Latch)>> {
        loop {
            match self.statuses.try_recv() {
                Ok(status) => self.status = status,
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return Ok(None),
            }
        }
        let input = self.controls.menu_input(now_s);
        let mut order = None;
        let ui = self.ui.frame(size_px, |pen| order = self.page.draw(pen, input, &self.status, now_s));
        order.iter().try_for_each(|order| say(&mut io::stdout(), order))?;
        Ok(Some((ui, Latch::default())))
    }
}
