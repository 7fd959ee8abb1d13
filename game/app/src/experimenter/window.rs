//! The experimenter's end: statuses come on standard input, and commands go to standard output.

use std::io;
use std::sync::mpsc::{Receiver, TryRecvError};

use anyhow::Result;
use zr_platform::InputEvent;
use zr_render::{AdapterClass, Detail, DrawList, UiFrame};
use zr_runtime::{Application, Config, Context, Notice};
use zr_shaders::Latch;

use super::pipe::{self, STATUSES_PER_S};
use crate::controls::Controls;
use crate::scene::Quality;
use crate::ui::{ExperimenterPage, ParticipantStatus, Ui};
use crate::window;

const WINDOW_PX: [u32; 2] = [960, 600];

/// `monitor` counts from 1. A number that names none means the last.
pub fn show(monitor: u32) -> Result<()> {
    window::run_without_gaze(ExperimenterWindow {
        monitor,
        statuses: pipe::receive(io::stdin())?,
        status: ParticipantStatus::default(),
        page: ExperimenterPage::default(),
        controls: Controls::default(),
        ui: Ui::new(),
    })
}

struct ExperimenterWindow {
    monitor: u32,
    statuses: Receiver<ParticipantStatus>,
    status: ParticipantStatus,
    page: ExperimenterPage,
    controls: Controls,
    ui: Ui,
}

impl ExperimenterWindow {
    fn update(&mut self, context: &mut Context) -> Result<UiFrame> {
        loop {
            match self.statuses.try_recv() {
                Ok(status) => self.status = status,
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    context.is_quitting = true;
                    break;
                }
            }
        }
        let input = self.controls.menu_input(context.now_s);
        let mut command = None;
        let frame = self.ui.frame(context.geometry.window_px, |canvas| {
            command = self.page.draw(canvas, input, &self.status, context.now_s);
        });
        if let Some(command) = command {
            pipe::send(&mut io::stdout(), &command)?;
        }
        Ok(frame)
    }
}

impl Application for ExperimenterWindow {
    fn config(&self, context: &Context) -> Config {
        let count = context.monitors.monitors.len();
        let named = (self.monitor as usize).checked_sub(1).filter(|&index| index < count);
        Config {
            title: "Experimenter - Zombie Runner",
            frames_per_s_max: Some(STATUSES_PER_S),
            // A pad is the participant's, whichever window has the focus.
            reads_pads: false,
            ..window::plain_config(WINDOW_PX, named.or(count.checked_sub(1)), &context.monitors)
        }
    }

    fn detail(&self, _: AdapterClass) -> Detail {
        Quality::Low.detail(1.0)
    }

    fn input(&mut self, event: InputEvent, context: &mut Context) {
        self.controls.note(event, context.now_s);
        self.controls.queue_for_menu(event);
    }

    fn step(&mut self, context: &mut Context, _: &mut DrawList) -> Result<UiFrame> {
        self.update(context)
    }

    fn latch(&self, _: Option<zr_gaze::WindowPx>, _: &Context) -> Latch {
        Latch::default()
    }

    fn notify(&mut self, notice: Notice, context: &mut Context) -> Result<()> {
        match notice {
            // A covered window can still have the keyboard, and what is typed into it must count.
            Notice::WindowHidden => {
                let unseen = self.update(context)?;
                self.ui.put_back(unseen);
            }
            Notice::GraphicsClosed => self.ui = Ui::new(),
            _ => {}
        }
        Ok(())
    }
}
