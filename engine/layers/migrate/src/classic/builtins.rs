//! The variables that Kyverno gives every rule: `request`, `images`, `element` and the rest.

use mutalab_kyverno::classic::model::is_controller;
use mutalab_model::scenario::Operation;

use super::scope::Scope;
use crate::{
    cel::{Access, Expr},
    edit::Item,
    notes::Translated,
    subject,
    term::{Missing, Term, Ty, View},
};

/// The registry that begins an image's name. A first part with neither a dot, a port nor a capital is no registry.
const REGISTRY: &str = "(?:localhost|[^/]*[.:A-Z][^/]*)/";
const SERVICE_ACCOUNT: &str = "system:serviceaccount:";

impl Scope<'_> {
    pub fn view_field(&mut self, view: &View, from: &Term, key: Expr, missing: Missing) -> Translated<Term> {
        let settled = |term: Term| if missing == Missing::Fails { term.required() } else { term };
        match (view, key.as_text()) {
            (View::Root, Some(name)) => self.root_field(name, missing),
            (View::Request, Some(name)) => self.request_field(name, missing),
            (View::Images(spec), Some(list @ ("containers" | "initContainers" | "ephemeralContainers"))) => {
                if [list, "image"].iter().all(|key| self.earlier.keys_written.contains(*key)) {
                    self.differs(
                        "Kyverno's `images` holds the images as they were sent, and not as an earlier patch left them",
                    );
                }
                let list = self.child(&Term::new(from.expr.clone(), Ty::clone(spec)), key.clone(), Missing::IsAbsent);
                let is_looped = self.loops.iter().any(|each| each.list.is_same_path(&list.expr));
                let list = if is_looped { list.known() } else { settled(list) };
                Ok(Term::new(list.expr, Ty::View(View::ImageList(list.ty.into()))))
            }
            (View::ImageList(containers), _) => {
                let list = Term::new(from.expr.clone(), Ty::clone(containers));
                let own =
                    self.loops.iter().find(|it| it.list.is_same_path(&list.expr) && it.item.field("name").expr == key);
                let container =
                    own.map_or_else(|| settled(Item::keyed("name", key).find_in(&list)), |it| it.item.clone());
                Ok(Term::new(container.field("image").expr, Ty::View(View::Image)))
            }
            (View::Image, Some(part)) => {
                let Some(value) = self.image_part(&from.known().expr, part) else {
                    return self.refuse(format!("the `{part}` of an image is not translated"));
                };
                Ok(Term::text(settled(Term::text(value)).expr.provided(from.is_present())))
            }
            (View::ImageData, Some(name)) => {
                let data = Term::new(from.expr.clone(), Ty::Unknown);
                Ok(match name {
                    "configData" => data.child(Expr::text("config"), missing),
                    "manifestList" => data.field("imageIndex"),
                    "manifest" => data.child(key, missing),
                    _ => Term::text(data.child(key, missing).expr),
                })
            }
            _ => self.refuse("this field is not translated"),
        }
    }

    fn root_field(&mut self, name: &str, missing: Missing) -> Translated<Term> {
        if let Some(at) = self.entries.iter().rposition(|entry| entry.name == name) {
            return self.entry(at);
        }
        let depth =
            |rest: &str| if rest.is_empty() { self.loops.last() } else { self.loops.get(rest.parse::<usize>().ok()?) };
        if let Some(each) = name.strip_prefix("elementIndex").and_then(depth) {
            let index = Term::named(&each.index, Ty::Int);
            self.reads_positions = true;
            return Ok(index);
        }
        if let Some(each) = name.strip_prefix("element").and_then(depth) {
            return Ok(each.item.clone());
        }
        let kind = self.subject.kind.kind.as_str();
        match (name, &self.target) {
            ("request", _) => Ok(Term::named("request", Ty::View(View::Request))),
            ("target", Some((target, _))) => Ok(target.clone()),
            ("serviceAccountNamespace", _) => Ok(service_account_part(2)),
            ("serviceAccountName", _) => Ok(service_account_part(3)),
            ("images", _) if kind == "Pod" || is_controller(kind) => {
                self.notes
                    .warn(self.span, "Kyverno's `images` fails on a malformed image name, and the rewrite goes on");
                let spec = self.object.at(match kind {
                    "Pod" => &["spec"],
                    "CronJob" => &["spec", "jobTemplate", "spec", "template", "spec"],
                    _ => &["spec", "template", "spec"],
                });
                Ok(Term::new(spec.expr, Ty::View(View::Images(spec.ty.into()))))
            }
            ("images", _) => self.refuse("`images` is translated only for Pods and their controllers"),
            _ if missing == Missing::IsAbsent => Ok(Term::null()),
            _ => self.refuse(format!("nothing defines `{name}` here, so Kyverno fails on it")),
        }
    }

    fn request_field(&mut self, name: &str, missing: Missing) -> Translated<Term> {
        let (request, key) = (Term::named("request", Ty::Unknown), Expr::text(name));
        let record = |fields: &[(&'static str, Ty)]| {
            Ok(Term::new(Expr::path("request", &[name]), Ty::Record(fields.to_vec().into())))
        };
        let texts = |names: [&'static str; 3]| record(&names.map(|name| (name, Ty::Text)));
        match name {
            "object" => Ok(self.object.clone()),
            "oldObject" => {
                let old =
                    if self.target.is_some() { Expr::path("request", &["oldObject"]) } else { Expr::name("oldObject") };
                let has_old = |it: &Operation| matches!(it, Operation::Update | Operation::Delete);
                let with_old: Vec<Operation> = self.operations.iter().copied().filter(has_old).collect();
                let is_there = if with_old == self.operations { Expr::TRUE } else { subject::is_one_of(&with_old) };
                Ok(Term::new(old.provided(is_there), self.object.ty.clone()))
            }
            "operation" => Ok(Term::text(subject::operation())),
            "namespace" if missing == Missing::IsAbsent || !self.subject.namespace().expr.is_optional() => {
                Ok(self.subject.namespace())
            }
            "name" | "namespace" | "subResource" => Ok(Term::text(self.child(&request, key, missing).expr)),
            "dryRun" => Ok(Term::flag(Expr::path("request", &["dryRun"]))),
            "kind" | "requestKind" => texts(["group", "version", "kind"]),
            "resource" | "requestResource" => texts(["group", "version", "resource"]),
            "userInfo" => record(&[("username", Ty::Text), ("groups", Ty::list_of(Ty::Text))]),
            _ => self.refuse(format!("CEL has no `request.{name}`")),
        }
    }

    /// A part of an image's name, as Kyverno's `images` has it. CEL's own `image()` is of no use here, since it reads
    /// `nginx` as `index.docker.io/library/nginx`.
    fn image_part(&self, image: &Expr, part: &str) -> Option<Expr> {
        let matches = |pattern: &str| image.clone().method("matches", [Expr::text(pattern)]);
        let extract = |text: Expr, pattern: &str| Expr::call("regex.extract", [text, Expr::text(pattern)]);
        let strip = |pattern: &str| Expr::call("regex.replace", [image.clone(), Expr::text(pattern), Expr::text("")]);
        let registry = &self.job.cluster.profile.kyverno.registry;
        Some(match part {
            "registry" if registry.is_added => {
                let own = image.clone().method("split", [Expr::text("/")]).select(Expr::int(0), false, Access::Sure);
                matches(&format!("^{REGISTRY}")).choose(own, Expr::text(&registry.name))
            }
            "path" => strip(&format!("^{REGISTRY}|[:@][^/]*$")),
            "name" => strip("^.*/|[:@][^/]*$"),
            "tag" => {
                let tagged = Expr::joined_text([image.clone(), Expr::text(":latest")]);
                extract(matches("[:@][^/]*$").choose(image.clone(), tagged), "^[^@]*:([^/:@]+)(?:@|$)")
            }
            "digest" => extract(image.clone(), "@(.+)"),
            "reference" => {
                let identifier = matches("[:@][^/]*$")
                    .choose(image.clone().method("find", [Expr::text("@.+$|:[^/@]+$")]), Expr::text(":latest"));
                let (registry, path) = (self.image_part(image, "registry")?, self.image_part(image, "path")?);
                Expr::joined_text([registry, Expr::text("/"), path, identifier])
            }
            _ => return None,
        })
    }
}

fn service_account_part(index: i64) -> Term {
    let username = Expr::path("request", &["userInfo", "username"]);
    let part = username.clone().method("split", [Expr::text(":")]).select(Expr::int(index), false, Access::Sure);
    Term::text(username.text_test("startsWith", Expr::text(SERVICE_ACCOUNT)).choose(part, Expr::text("")))
}
