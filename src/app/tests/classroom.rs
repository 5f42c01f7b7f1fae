//! What a teacher projects, prints and measures.

use std::fs;

use egui::Key;

use super::User;

fn save(user: &mut User, name: &str) -> Vec<u8> {
    user.type_text(name);
    user.press(Key::Enter);
    let path = user.file(name);
    user.wait_until("the file", |_| path.exists());
    fs::read(path).unwrap()
}

#[test]
fn the_lessons_board_has_half_of_a_projector_at_double_size() {
    let mut user = User::in_window([640.0, 360.0], 2.0);
    user.choose(&["Help", "Learn the Rules"]);
    user.wait_for("will be born");
    let cell = user.position_of((1, 1)) - user.position_of((0, 0));
    assert!(
        15.0 * cell.x * 10.0 * cell.y >= 0.5 * 640.0 * 360.0,
        "{cell}"
    );
    user.click_cells(&[(0, 0)]);
    user.click("Step");
    user.wait_for("It died of loneliness");
}

#[test]
fn full_screen_starts_nothing_and_keeps_the_overlays() {
    let mut user = User::new();
    user.click_cells(&[(0, 0)]);
    user.press(Key::W);
    let look = user.status().look;
    user.choose(&["View", "Full Screen"]);
    let status = user.status();
    assert!(!status.running && status.shows_why && status.look == look && status.population == 1);
}

#[test]
fn a_worksheet_shows_only_the_generations_that_are_not_blank() {
    let mut user = User::new();
    user.click_cells(&[(-1, 0), (0, 0), (1, 0), (0, 1)]);
    user.choose(&["File", "Export", "Export a Worksheet..."]);
    user.click("Leave generation 2 blank");
    user.click("Text of the Title");
    user.type_text("Rows & <columns>");
    user.click("Export...");
    let svg = String::from_utf8(save(&mut user, "sheet.svg")).unwrap();
    assert_eq!(svg.matches("<polygon").count(), 4 + 6);
    assert_eq!(
        [">Generation ", ">A<", ">7<", ">Rows &amp; &lt;columns&gt;<"]
            .map(|text| svg.matches(text).count()),
        [3, 3, 3, 1]
    );
    assert!(!svg.contains("metadata") && !svg.contains("Rule"));

    user.choose(&["File", "Export", "Export a Worksheet..."]);
    // The dialog has kept its options, so this blanks the generation again.
    user.click("Leave generation 2 blank");
    user.click("Export...");
    let png = image::load_from_memory(&save(&mut user, "sheet.png"))
        .unwrap()
        .into_luma8();
    let black_in_third = |third| {
        let pixels = png
            .enumerate_pixels()
            .filter(|(x, ..)| x * 3 / png.width() == third);
        pixels.filter(|(.., pixel)| pixel[0] == 0).count()
    };
    assert!(png.width() > 3000 && png[(0, 0)][0] == 255);
    assert!(black_in_third(0) > black_in_third(2) + 4 * 60 * 60 && black_in_third(2) > 5000);
}

#[test]
fn the_curve_is_saved_as_a_chart_and_with_births_and_deaths_across_an_edit() {
    let mut user = User::new();
    user.click_cells(&[(-1, 0), (0, 0), (1, 0)]);
    user.press(Key::Space);
    user.press(Key::Space);
    user.click_cells(&[(9, 9)]);
    user.press(Key::Space);
    user.choose(&["Explore", "Population Curve..."]);
    user.click("Births and deaths in the CSV");
    user.click("Export CSV...");
    assert_eq!(
        String::from_utf8(save(&mut user, "all.csv")).unwrap(),
        "generation,population,births,deaths\n0,3,,\n1,3,2,2\n2,4,,\n3,3,2,3\n"
    );
    user.choose(&["Explore", "Population Curve..."]);
    user.click("Save Picture...");
    let svg = String::from_utf8(save(&mut user, "chart.svg")).unwrap();
    assert!(svg.contains(">Generation<") && svg.contains(">Population (live cells)<"));
}

#[test]
fn a_chart_names_its_pattern_and_a_worksheet_any_rule_but_life() {
    let mut user = User::new();
    user.paste_text("#N Three <in> a row\nx = 3, y = 1, rule = B2/S34H\n3o!");
    user.wait_for("Open It as It Is");
    user.click("Open It as It Is");
    user.wait_for("Opened");
    user.choose(&["File", "Export", "Export a Worksheet..."]);
    user.click("Export...");
    let sheet = String::from_utf8(save(&mut user, "sheet.svg")).unwrap();
    assert!(sheet.contains(">Rule: B2/S34H<"));
    user.choose(&["Explore", "Population Curve..."]);
    user.click("Save Picture...");
    let chart = String::from_utf8(save(&mut user, "chart.svg")).unwrap();
    assert!(chart.contains(">Three &lt;in&gt; a row<"));
}
