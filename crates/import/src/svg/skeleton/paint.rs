//! Gives every paint one color, as a pen has.

use svgtypes::Color;
use usvg::roxmltree::Node;

use super::builder::Builder;
use crate::svg::css::fraction;
use crate::svg::notes::Loss;
use crate::svg::style::Styled;
use crate::svg::xml;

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
        let server = server.filter(|_| loss != Loss::BrokenReference);
        let color = server.and_then(|it| self.server_color(it, loss == Loss::Pattern));
        Some(color.or_else(|| user.color(fallback)).map_or("none".into(), spell))
    }

    fn server_color(&mut self, server: Node<'a, 'a>, is_pattern: bool) -> Option<Color> {
        if let Some(&known) = self.paints.get(&server.id()) {
            return known;
        }
        let chain = std::iter::successors(Some(server), |&node| {
            self.by_id(xml::href(node)?.strip_prefix('#')?)
        });
        let content = chain.take(LONGEST_CHAIN).find(|node| node.first_element_child().is_some());
        let content = content?;
        let color =
            if is_pattern { Some(self.pattern_color(content)) } else { self.average_stop(content) };

        self.paints.insert(server.id(), color);
        color
    }

    /// The first color in it that is not white. It is translucent, since a pattern has gaps.
    fn pattern_color(&self, pattern: Node<'a, 'a>) -> Color {
        let parts = pattern.descendants().take(100).filter(Node::is_element);
        let mut colors = parts.flat_map(|part| {
            let style = self.style(part, None);
            ["stroke", "fill"].map(|name| style.color(&style.get(name)?))
        });
        let color = colors.find_map(|color| color.filter(|color| *color != Color::white()));
        Color { alpha: 128, ..color.unwrap_or(Color::black()) }
    }

    fn average_stop(&self, gradient: Node<'a, 'a>) -> Option<Color> {
        let (mut sums, mut weight, mut count) = ([0.0; 3], 0.0, 0.0);
        let stops = gradient.children().take_while(|_| self.effort.spend(20));
        for stop in stops.filter(|&child| xml::svg_name(child) == Some("stop")) {
            let style = self.style(stop, None);
            let color =
                style.get("stop-color").and_then(|it| style.color(&it)).unwrap_or(Color::black());
            let opacity: f64 =
                style.get("stop-opacity").and_then(|it| fraction(&it)).unwrap_or(1.0);
            let opacity = opacity.clamp(0.0, 1.0) * f64::from(color.alpha);
            for (sum, channel) in sums.iter_mut().zip([color.red, color.green, color.blue]) {
                *sum += opacity * f64::from(channel);
            }
            weight += opacity;
            count += 1.0;
        }
        let [red, green, blue] = sums.map(|sum| (sum / weight).round() as u8);
        (weight > 0.0).then(|| Color::new_rgba(red, green, blue, (weight / count).ceil() as u8))
    }
}

fn spell(Color { red, green, blue, alpha }: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")
}
