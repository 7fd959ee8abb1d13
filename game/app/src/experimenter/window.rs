//! The experimenter's end: statuses come on standard input, and commands go to standard output.

use std::io::{self, Write};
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
    window::run_without_gaze(ExperimenterWindow::new(monitor, pipe::receive(io::stdin())?, io::stdout()))
}

struct ExperimenterWindow<W> {
    monitor: u32,
    statuses: Receiver<ParticipantStatus>,
    commands: W,
    status: ParticipantStatus,
    study_has_closed: bool,
    page: ExperimenterPage,
    controls: Controls,
    ui: Ui,
}

impl<W: Write> ExperimenterWindow<W> {
    fn new(monitor: u32, statuses: Receiver<ParticipantStatus>, commands: W) -> Self {
        Self {
            monitor,
            statuses,
            commands,
            status: ParticipantStatus::default(),
            study_has_closed: false,
            page: ExperimenterPage::default(),
            controls: Controls::default(),
            ui: Ui::new(),
        }
    }

    fn update(&mut self, context: &mut Context) -> Result<UiFrame> {
        loop {
            match self.statuses.try_recv() {
                Ok(status) => self.status = status,
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    // It lasts a frame longer, for the keys that the window system has not handed over yet.
                    context.is_quitting |= std::mem::replace(&mut self.study_has_closed, true);
                    break;
                }
            }
        }
        // The page takes one press at a time, and people type faster than this window draws.
        loop {
            let frame = self.draw(context)?;
            if !self.controls.has_menu_input() {
                return Ok(frame);
            }
            self.ui.put_back(frame);
        }
    }

    fn update_unseen(&mut self, context: &mut Context) -> Result<()> {
        self.update(context).map(|unseen| self.ui.put_back(unseen))
    }

    fn draw(&mut self, context: &Context) -> Result<UiFrame> {
        let input = self.controls.menu_input(context.now_s);
        let mut commands = Vec::new();
        let frame = self.ui.frame(context.geometry.window_px, |canvas| {
            commands.extend(self.page.draw(canvas, input, &self.status, context.now_s));
        });
        commands.iter().try_for_each(|command| pipe::send(&mut self.commands, command))?;
        Ok(frame)
    }
}

impl<W: Write> Application for ExperimenterWindow<W> {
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
            Notice::WindowHidden => self.update_unseen(context)?,
            Notice::GraphicsClosed => self.ui = Ui::new(),
            _ => {}
        }
        Ok(())
    }

    /// A note that is still being typed is logged as it stands.
    fn close(&mut self, context: &mut Context) -> Result<()> {
        self.update_unseen(context)?;
        Ok(self.page.take_note().iter().try_for_each(|note| pipe::send(&mut self.commands, note))?)
    }
}

#[cfg(test)]
mod tests {
    use zr_gaze::AddedDelay;
    use zr_platform::{Button, KeyCode};
    use zr_runtime::{GazeChoice, Host};

    use super::*;

    #[test]
    fn notes_count_if_typed_at_once_into_a_covered_window_or_left_in_the_field() {
        let (study, statuses) = std::sync::mpsc::channel();
        let context = Context::new(&GazeChoice::Pointer, AddedDelay::NONE).unwrap();
        let mut host = Host::new(ExperimenterWindow::new(1, statuses, Vec::new()), context);
        let type_text = |host: &mut Host<_>, text: &str| {
            for letter in text.chars() {
                // S would move the selection, if it were not part of a note.
                let key = Button::Key(if letter == '\n' { KeyCode::Enter } else { KeyCode::KeyS });
                host.input(InputEvent::Pressed(key));
                if letter != '\n' {
                    host.input(InputEvent::Typed(letter));
                }
                host.input(InputEvent::Released(key));
            }
        };
        type_text(&mut host, "sneezed\nsat back\n");
        host.step_hidden(1.0).unwrap();
        let sent = "{\"Note\":\"sneezed\"}\n{\"Note\":\"sat back\"}\n";
        assert_eq!(String::from_utf8_lossy(&host.app.commands), sent);
        drop(study);
        for (text, quits) in [("left ", false), ("ear", true)] {
            type_text(&mut host, text);
            host.step_hidden(2.0).unwrap();
            assert_eq!(host.context.is_quitting, quits);
        }
        host.close().unwrap();
        assert_eq!(String::from_utf8_lossy(&host.app.commands), format!("{sent}{{\"Note\":\"left ear\"}}\n"));
    }
}
