//! Spells colors as usvg knows them, and keeps gradients and patterns, for which it gets stand-ins.

use penwalk_core::geom::{Rect, point, vector};
use penwalk_core::sheet;
use svgtypes::Color;
use usvg::roxmltree::Node;

use super::builder::Builder;
use super::markup;
use crate::scene::Tint;
use crate::svg::css::fraction;
use crate::svg::length::{Measures, PercentOf, parse_length};
use crate::svg::notes::Loss;
use crate::svg::servers::{Course, Gradient, Server, Spread, Tile};
use crate::svg::style::Styled;
use crate::svg::{transform, viewport, xml};

/// Gradients and patterns may take their content from another, which may do the same.
const LONGEST_CHAIN: usize = 16;

impl<'a> Builder<'a> {
    /// `None` if `value` is no paint.
    pub(super) fn paint(&mut self, value: &str, user: &Styled<'a, '_>) -> Option<String> {
        if value.eq_ignore_ascii_case("currentcolor") {
            return Some("currentColor".into());
        }
        // usvg gives markers their context, but it never sees a `<use>`.
        if let Some(name @ ("fill" | "stroke")) = value.strip_prefix("context-")
            && let Some(copy) = user.lineage().skip(1).find(|it| it.node.has_tag_name("use"))
            && !self.in_definition
        {
            return copy.inherited(name).map_or(Some("none".into()), |it| self.paint(&it, copy));
        }
        let Some((link, fallback)) = value.strip_prefix("url(").and_then(|it| it.split_once(')'))
        else {
            let plain = value.to_ascii_lowercase();
            let is_keyword = plain == "none" || plain.starts_with("context-");
            return if is_keyword { Some(plain) } else { user.color(value).map(spell) };
        };
        let id = link.trim_matches(['"', '\'', ' ']).strip_prefix('#');
        let server = id.and_then(|id| self.by_id(id));
        let loss = match server.and_then(xml::svg_name) {
            Some("linearGradient" | "radialGradient") => Loss::Gradient,
            Some("pattern") => Loss::Pattern,
            _ => Loss::BrokenReference,
        };
        self.notes.add_at(loss, user.node);
        match server.filter(|_| loss != Loss::BrokenReference) {
            // Patterns within patterns could go round in a circle.
            Some(_) if loss == Loss::Pattern && self.in_definition => Some("#00000080".into()),
            Some(node) => Some(self.server(node, user).map_or("none".into(), markup::server_link)),
            None => Some(user.color(fallback).map_or("none".into(), spell)),
        }
    }

    /// Its number, unless it is empty.
    fn server(&mut self, node: Node<'a, 'a>, user: &Styled) -> Option<usize> {
        if let Some(&known) = self.paints.get(&node.id()) {
            return known;
        }
        let chain = std::iter::successors(Some(node), |&node| {
            self.by_id(xml::href(node)?.strip_prefix('#')?)
        });
        let chain = Chain(chain.take(LONGEST_CHAIN).collect(), user.measures);
        let content = *chain.0.iter().find(|node| node.first_element_child().is_some())?;
        let number = self.servers.len();
        let server = if node.tag_name().name() == "pattern" {
            self.unwritten_patterns.push((number, content));
            Some(Server::Pattern(chain.tile()))
        } else {
            self.definitions += &markup::gradient_stand_in(number);
            chain.gradient(self.stops(content)).map(Server::Gradient)
        };
        let number = server.is_some().then_some(number);
        self.servers.push(server);
        self.paints.insert(node.id(), number);
        number
    }

    fn stops(&self, gradient: Node<'a, 'a>) -> Vec<(f64, Tint)> {
        let (own, mut reached) = (self.style(gradient, None), 0.0);
        let stops = gradient.children().take_while(|_| self.effort.spend(20));
        let stop = |stop| {
            let style = self.style(stop, Some(&own));
            let share = |name| style.get(name).and_then(|it| fraction(&it));
            let Color { red, green, blue, alpha } =
                style.get("stop-color").and_then(|it| style.color(&it)).unwrap_or(Color::black());
            let opacity = share("stop-opacity").unwrap_or(1.0).clamp(0.0, 1.0);
            reached = share("offset").unwrap_or(0.0).clamp(reached, 1.0);
            (
                reached,
                Tint::new(sheet::Color([red, green, blue]), opacity * f64::from(alpha) / 255.0),
            )
        };
        stops.filter(|&child| xml::svg_name(child) == Some("stop")).map(stop).collect()
    }
}

/// A gradient or a pattern, and then those from which it takes what it does not say itself.
struct Chain<'a>(Vec<Node<'a, 'a>>, Measures);

impl<'a> Chain<'a> {
    fn get(&self, name: &str) -> Option<&'a str> {
        self.0.iter().find_map(|&node| xml::attribute(node, name)).map(str::trim)
    }

    fn is_of_box(&self, units: &str) -> bool {
        self.get(units) != Some("userSpaceOnUse")
    }

    fn length(&self, name: &str, usual: &str, axis: PercentOf, is_of_box: bool) -> f64 {
        let measures =
            if is_of_box { Measures { viewport: vector(1.0, 1.0), ..self.1 } } else { self.1 };
        let length = self.get(name).and_then(parse_length).or_else(|| parse_length(usual));
        length.map_or(0.0, |length| measures.resolve(length, axis))
    }

    fn gradient(&self, stops: Vec<(f64, Tint)>) -> Option<Gradient> {
        let is_of_box = self.is_of_box("gradientUnits");
        let place = |[x, y]: [&str; 2], usual: [&str; 2]| {
            let across = self.length(x, usual[0], PercentOf::Across, is_of_box);
            point(across, self.length(y, usual[1], PercentOf::Down, is_of_box))
        };
        let course = if self.0[0].tag_name().name() == "linearGradient" {
            Course::Linear {
                from: place(["x1", "y1"], ["0", "0"]),
                to: place(["x2", "y2"], ["100%", "0"]),
            }
        } else {
            let center = ["cx", "cy"].map(|name| self.get(name).unwrap_or("50%"));
            let radius = self.length("r", "50%", PercentOf::Diagonal, is_of_box).abs();
            Course::Radial {
                center: place(["cx", "cy"], center),
                radius,
                focus: place(["fx", "fy"], center),
            }
        };
        let spread = match self.get("spreadMethod") {
            Some("repeat") => Spread::Repeat,
            Some("reflect") => Spread::Reflect,
            _ => Spread::Pad,
        };
        let own = self.get("gradientTransform").and_then(|it| transform::parse(it, self.1));
        let inverse = own.unwrap_or_default().inverse().filter(|_| !stops.is_empty())?;
        Some(Gradient { stops, course, spread, inverse, is_of_box })
    }

    fn tile(&self) -> Tile {
        let is_size_of_box = self.is_of_box("patternUnits");
        let view = self.0.iter().find_map(|&node| viewport::view_box(node));
        Tile {
            size: vector(
                self.length("width", "0", PercentOf::Across, is_size_of_box),
                self.length("height", "0", PercentOf::Down, is_size_of_box),
            ),
            is_size_of_box,
            is_content_of_box: self.get("patternContentUnits") == Some("objectBoundingBox"),
            view: view.map(|it| Rect::new(point(it.x, it.y), point(it.x + it.w, it.y + it.h))),
        }
    }
}

fn spell(Color { red, green, blue, alpha }: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")
}
