//! Turns notes in Markdown, each with a header in TOML, into compressed web pages.
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};
use pulldown_cmark::{html, Options, Parser};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
struct Header {
    title: String,
    tags: Vec<String>,
}

fn invent_note(number: usize) -> String {
    let tags = (0..number % 7).map(|tag| format!("tag{tag}")).collect();
    let header = toml::to_string(&Header { title: format!("Note {number}"), tags }).unwrap();
    let sections = (0..40).map(|section| {
        let figure = number * 7919 % (section + 13);
        format!(
            "## Part {section}\n\nSome *text* with **{figure}** and a [link](/note/{figure}) & `code`.\n\n\
             - one\n- two\n  > quoted {number}\n\n| a | b |\n|---|---|\n| {section} | {figure} |\n\n"
        )
    });
    format!("{header}+++\n{}", sections.collect::<String>())
}

fn render(note: &str) -> String {
    let (header, body) = note.split_once("+++\n").unwrap();
    let header: Header = toml::from_str(header).unwrap();
    let mut page = format!("<title>{} ({})</title>\n", header.title, header.tags.join(", "));
    html::push_html(&mut page, Parser::new_ext(body, Options::ENABLE_TABLES));
    page
}

fn main() {
    let (mut plain, mut packed) = (0, 0);
    for number in 0..1500 {
        let bytes = compress_to_vec(render(&invent_note(number)).as_bytes(), 6);
        plain += decompress_to_vec(&bytes).unwrap().len();
        packed += bytes.len();
    }
    println!("{plain} bytes in {packed}");
}

#[test]
fn renders_a_note() {
    assert_eq!(render("title = 'A'\ntags = ['b', 'c']\n+++\n*d*"), "<title>A (b, c)</title>\n<p><em>d</em></p>\n");
}

#[test]
fn unpacks_what_it_packed() {
    let page = render(&invent_note(5)).into_bytes();
    assert_eq!(decompress_to_vec(&compress_to_vec(&page, 6)).unwrap(), page);
}
