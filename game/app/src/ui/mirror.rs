//! The webcam's picture as a mirror, with what the player should change.

use egui::{Align2, Color32, ColorImage, Rect, Stroke, StrokeKind, TextureOptions, pos2, vec2};
use zr_webcam::{Advice, Mirror};

use super::canvas::{AMBER, Canvas, SLIME, night};
use super::menu::{LEFT, WIDTH};

const MARGIN: f32 = 14.0;
/// For three lines of advice.
const TEXT_HEIGHT: f32 = 96.0;

/// It stands to the right of a menu's rows.
pub fn draw_mirror(canvas: &Canvas, mirror: &Mirror) {
    let room = vec2((canvas.screen.right() - LEFT - WIDTH - 90.0).min(520.0), 400.0);
    let shape = vec2(mirror.size_px[0] as f32, mirror.size_px[1] as f32);
    let size = shape * (room / shape).min_elem();
    let middle_x = (LEFT + WIDTH + 20.0).midpoint(canvas.screen.right());
    let glass = Rect::from_min_size(pos2(middle_x - size.x / 2.0, 90.0), size);
    let panel = glass.with_max_y(glass.bottom() + TEXT_HEIGHT).expand2(vec2(MARGIN + (room.x - size.x) / 2.0, MARGIN));
    canvas.painter.rect_filled(panel, 8.0, night(0.85));

    // The texture is freed once this frame has been drawn.
    let image = ColorImage::from_rgb(mirror.size_px, &mirror.rgb);
    let texture = canvas.painter.ctx().load_texture("mirror", image, TextureOptions::LINEAR);
    canvas.painter.image(texture.id(), glass, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);

    let color = if mirror.advice == Advice::Good { SLIME } else { AMBER };
    if let Some(corners) = mirror.face {
        let [min, max] = corners.map(|corner| glass.lerp_inside(corner));
        let frame = Rect::from_min_max(min, max).expand(6.0).intersect(glass);
        canvas.painter.rect_stroke(frame, 10.0, Stroke::new(2.5, color), StrokeKind::Inside);
    }
    let advice = canvas.say(mirror.advice.text());
    canvas.paragraph(glass.center_bottom() + vec2(0.0, 12.0), Align2::CENTER_TOP, advice, room.x, color);
}
