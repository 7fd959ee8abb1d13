use zr_lab::study::Prompt;

use super::*;

fn refusal(lab: &Lab, body: &str) -> String {
    lab.read(format!("version = 1\ngaze = 'gp3'\n{body}")).err().unwrap()
}

#[test]
fn greek_and_cyrillic_need_no_font_and_other_letters_are_refused_with_their_cause() {
    let lab = Lab::new();
    let page = |text: &str| format!("[[steps]]\nkind = 'instructions'\ntext = '{text}'");
    lab.study(&page("«Καλώς ήρθατε;» Ёж, їжак, ђак, ŉ № 1\u{202f}000"));
    lab.file("q.toml", "version = 1\n[[items]]\ntext = '?'\nchoices = ['a',\n'是']");
    lab.file("not.ttf", "<html>");
    lab.file("cut.ttf", &zr_assets::TEXT_FONT[..20_000]);
    lab.file("own.ttf", zr_assets::TITLE_FONT);
    for (body, place, cause) in [
        (page("你好"), "s.toml, line 5", "no '你' (U+4F60); name a font"),
        (page("שלום"), "s.toml, line 5", "from right to left"),
        ("steps = [{ kind = 'questionnaire', file = 'q.toml' }]".into(), "q.toml, line 5", "no '是'"),
        (format!("phrases.close = 'مرحبا'\n{}", page("")), "s.toml, line 3", "from right to left"),
        (format!("font = 'own.ttf'\n{}", page("你")), "s.toml, line 6", "the study's font and the game's have no"),
        (format!("font = 'not.ttf'\n{}", page("你")), "s.toml, line 3", "not.ttf: it is not a TrueType"),
        (format!("font = 'cut.ttf'\n{}", page("你")), "s.toml, line 3", "cut short"),
        (format!("font = 'absent.ttf'\n{}", page("你")), "s.toml, line 3", "absent.ttf"),
    ] {
        let message = refusal(&lab, &body);
        assert!(message.contains(place) && message.contains(cause) && !message.contains("mistakes"), "{message}");
    }
}

#[test]
fn a_participant_keeps_their_phrases_and_is_reported_without_the_font() {
    let lab = Lab::new();
    lab.file("own.ttf", zr_assets::TITLE_FONT);
    lab.file("el.toml", zr_assets::PHRASES.replace("Run {number} of {count}", "Γύρος {number} από {count}"));
    let steps = "steps = [{ kind = 'runs', seconds = 1, count = 2 }]";
    let study = lab.study(&format!("font = 'own.ttf'\nphrases = 'el.toml'\n{steps}"));
    let mut session = lab.open(&study, "p");
    assert!(matches!(session.prompt(), Prompt::Page { title, .. } if title == "Γύρος 1 από 2"));
    assert_eq!(session.font(), Some(zr_assets::TITLE_FONT));
    session.close().unwrap();
    drop(session);

    // The version, the row of digits and the one phrase are not English.
    let english = zr_assets::PHRASES.parse::<toml::Table>().unwrap().len() - 3;
    assert!(study.describe(1).contains(&format!("still in English: {english} ")), "{}", study.describe(1));
    fs::remove_file(lab.path("own.ttf")).unwrap();
    assert!(zr_lab::analysis::Cohort::find(&[lab.path("results")]).is_ok());
    let resumed = lab.open(&lab.study(steps), "p");
    assert!(resumed.has_old_plan() && resumed.phrases().say("Run {number} of {count}").starts_with('Γ'));
}

#[test]
fn a_phrase_needs_a_known_id_and_just_its_own_placeholders() {
    for (phrase, cause) in [
        ("contineu = 'a'", "there is no phrase `contineu`"),
        ("continue = ''", "one line of 1 to"),
        ("continue = '{count}'", "takes nothing in braces"),
        ("run_title = '{number}'", "must have {count} and {number}"),
        ("run_title = '{number} {count} {'", "nothing else in braces"),
        ("keyboard_row_1 = 'абвгдежзиклмноп'", "1 to 14"),
        ("continue = 1", "expected a string"),
    ] {
        let message = refusal(&Lab::new(), &format!("steps = [{{ kind = 'rest' }}]\n[phrases]\n{phrase}"));
        assert!(message.contains("s.toml, line 5") && message.contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_phrase_is_refused_or_filled_with_no_brace_left(phrase in "(\\{number\\}|\\{count\\}|\\{number\\} \\{count\\}|[{}я ]){1,4}") {
        let lab = Lab::new();
        let text = format!("version = 1\ngaze = 'gp3'\nphrases.run_title = '{phrase}'\nsteps = [{{ kind = 'runs', seconds = 1, count = 2 }}]");
        let filled = phrase.replace("{number}", "1").replace("{count}", "2");
        let is_sound = filled.contains('1') && filled.contains('2') && !filled.contains(['{', '}']);
        let title = lab.read(text).ok().map(|study| lab.open(&study, "p").prompt());
        prop_assert_eq!(title.is_some(), is_sound);
        let is_filled = |prompt| matches!(prompt, Prompt::Page { title, .. } if title == filled);
        prop_assert!(title.is_none_or(is_filled));
    }
}
