//! Follows `pkg/engine/mutate/patch/strategicMergePatch.go` of Kyverno 1.19.0.
//!
//! For `patchStrategicMerge`, Kyverno resolves the anchors and then merges what is left of the patch.

use std::rc::Rc;

use mutalab_admission::Run;
use mutalab_model::{
    json::{self, Lookup},
    limits,
    report::{Finding, FindingCode, Fix, Severity, Status},
    span::Span,
};
use mutalab_patch::strategic::{self, Loss, LossKind};
use mutalab_yaml::Node;
use serde_json::Value;

use super::{per_item, writable};
use crate::classic::{
    anchors::{self, Anchor, NoPatch, Omission, Outcomes},
    ending::{Done, Ending, Reason, RuleError, quoted},
    variables::{Location, Scope, Template},
};

/// The work of finding an item by its key, and then where it has moved to.
const KEYED_ITEM_BYTES: usize = 128;

pub struct Strategic {
    pub template: Template,
    /// The anchored keys, in written order.
    anchors: Vec<Anchored>,
    /// The fix for an addition that the first item of a list decides.
    as_foreach: Option<Fix>,
}

struct Anchored {
    key: String,
    /// The way to the key, as `Outcomes` has it.
    trail: String,
    key_span: Span,
    span: Span,
}

fn collect_anchors(node: Node<'_>, trail: &str, anchors: &mut Vec<Anchored>) {
    node.items().enumerate().for_each(|(index, item)| collect_anchors(item, &format!("{trail}/{index}"), anchors));
    for (key, child) in node.entries() {
        let (anchor, name) = Anchor::parse(key);
        if anchor != Anchor::None {
            anchors.push(Anchored {
                key: key.to_owned(),
                trail: format!("{trail}/{key}"),
                key_span: child.key_span(),
                span: child.entry_span(),
            });
        }
        if child.value.is_object() || child.value.is_array() {
            collect_anchors(child, &format!("{trail}/{name}"), anchors);
        }
    }
}

impl Strategic {
    /// Where an anchored key is first written.
    pub fn span_of(&self, key: &str) -> Option<Span> {
        self.anchors.iter().find(|anchored| anchored.key == key).map(|anchored| anchored.span)
    }

    pub fn compile(node: Option<Node<'_>>, location: &mut Location<'_>) -> Self {
        let mut anchors = Vec::new();
        let trail: String = location.shift.template_path().iter().map(|key| format!("/{key}")).collect();
        node.into_iter().for_each(|node| collect_anchors(node, &trail, &mut anchors));
        let has_additions = anchors.iter().any(|anchor| Anchor::parse(&anchor.key).0 == Anchor::Add);
        let is_whole_rule =
            location.path == ["mutate", "patchStrategicMerge"] && location.root.at(&["mutate", "targets"]).is_none();
        let as_foreach = node.filter(|_| has_additions && is_whole_rule).and_then(per_item::as_foreach);
        let written = node.map_or(Template::Fixed(Value::Null), |node| Template::compile(node, location));
        Self { template: written.nested(location.shift.template_path()), anchors, as_foreach }
    }

    /// Gives each anchor the value `true` if it held or added its key, and both values if that varied with the item.
    fn observe_anchors(&self, outcomes: &Outcomes, scope: &mut Scope<'_>) {
        for anchor in self.anchors.iter().take_while(|_| !outcomes.is_empty()) {
            match [true, false].map(|holds| outcomes.contains(&(anchor.trail.clone(), holds))) {
                [false, false] => {}
                [true, true] => scope.observe(anchor.key_span, &vec![true, false].into()),
                [holds, _] => scope.observe(anchor.key_span, &holds.into()),
            }
        }
    }

    /// `is_tidy` hands on what one merge has learnt of the object to the next.
    pub fn apply(
        &self,
        mut patch: Value,
        span: Span,
        object: &mut Rc<Value>,
        is_tidy: &mut bool,
        scope: &mut Scope<'_>,
        run: &mut Run<'_>,
    ) -> Ending {
        let span_of =
            |key: &str| self.anchors.iter().find(|anchor| anchor.key == key).map_or(span, |anchor| anchor.span);
        let explain = |Omission { key, text }| Reason::new(span_of(&key), text);
        if json::depth(&patch) > limits::NESTING {
            return Err(RuleError::limit(
                span,
                format!("the patch is nested past the limit of {} levels", limits::NESTING),
            ));
        }
        anchors::note_metadata_keys(&patch, object, scope.outside);
        let mut outcomes = Outcomes::new();
        let resolved =
            anchors::resolve(&mut patch, object, scope.is_traced.then_some(&mut outcomes), &scope.outside.fuel);
        self.observe_anchors(&outcomes, scope);
        let resolved = match resolved {
            Ok(resolved) => resolved,
            Err(NoPatch::Unmet { omission, .. }) => return Ok(scope.idle(Status::Skipped, || explain(omission))),
            Err(error @ (NoPatch::TooLarge | NoPatch::OutOfWork(_))) => return Err(RuleError::limit(span, error)),
            Err(error) => return Err(RuleError::new(span, error)),
        };
        const SHIFTED: &str =
            "a list of the patch has several items with anchors, and Kyverno removes them by indices that have shifted";
        if resolved.panics {
            scope.crash.get_or_insert(RuleError::new(span, SHIFTED));
        } else if resolved.misplaces {
            let message = format!("{SHIFTED}, so it merges an item with its anchors and loses another");
            let mut finding = Finding::new(FindingCode::UpstreamBug, Severity::Warning, message).at(span);
            finding.workaround = Some("Give each item with anchors a rule of its own.".to_owned());
            run.report(finding);
        }
        if let Some(Omission { key, text }) = &resolved.misjudged {
            let message = format!("Kyverno decides `{key}` for all items of a list by the first: {text}");
            run.explain(Finding::hint(message).at(span_of(key)).offering(self.as_foreach.clone()));
        }
        scope.observe(span, &patch);

        run.count_walks(1);
        let merged = strategic::merge(writable(object, run), &patch, std::mem::take(is_tidy));
        let merged = merged.map_err(|why| RuleError::new(span, why))?;
        *is_tidy = merged.is_tidy;
        scope.spend(merged.keyed_items.saturating_mul(KEYED_ITEM_BYTES), span)?;
        merged.losses.iter().for_each(|loss| run.report(Finding::hint(describe(loss)).at(span)));
        if let Some(list) = &merged.uncertain {
            let message = format!("an item of `{list}` lacks its merge key, and Kyverno may then repeat or drop items");
            run.report(Finding::incomplete(message).at(span));
        }
        if !merged.changed {
            return Ok(scope.idle(Status::Unchanged, || {
                match (first_leaf(&patch, String::new()), resolved.omission) {
                    (_, Some(omission)) => explain(omission),
                    (Some((path, Value::Null)), None) => Reason::new(span, format!("there is no `{path}` to remove")),
                    (Some((path, value)), None) => Reason::new(span, format!("`{path}` is already {}", quoted(value))),
                    (None, None) => {
                        Reason::new(span, "nothing is left of the patch once its tests and empty maps are removed")
                    }
                }
            }));
        }
        run.count_written(json::weight(&patch), object);
        // The trace compares no more than the merge has walked and paid for.
        run.trace.sync_within(object, if merged.has_strayed { &Value::Null } else { &patch });
        Ok(Done::Changed)
    }
}

/// The path and value of the first thing that a patch sets. A list item's `name` only identifies the item, so it does
/// not count.
fn first_leaf(patch: &Value, path: String) -> Option<(String, &Value)> {
    match patch {
        Value::Object(map) => {
            let is_item = path.ends_with(']');
            let (key, value) = map.iter().find(|(key, _)| !is_item || *key != "name").or_else(|| map.iter().next())?;
            first_leaf(value, if path.is_empty() { key.clone() } else { format!("{path}.{key}") })
        }
        Value::Array(items) => match items.first().and_then(|item| Some((item, item.get("name")?.as_str()?))) {
            Some((item, name)) => first_leaf(item, format!("{path}[{name}]")),
            None => Some((path, patch)),
        },
        _ => Some((path, patch)),
    }
}

fn describe(loss: &Loss) -> String {
    let list = &loss.pointer;
    match loss.kind {
        LossKind::ItemsDropped => {
            format!("the existing items of `{list}` are dropped, since an item of the patch lacks the list's merge key")
        }
        LossKind::PatchIgnored => {
            format!("an item of the patch for `{list}` is ignored, since it gives only a part of the list's merge key")
        }
        LossKind::DuplicatesCollapsed => format!("the merge collapses items of `{list}` that have the same key"),
        LossKind::ListReplaced => format!("`{list}` has no merge key, so the patch replaces the items that it had"),
    }
}
