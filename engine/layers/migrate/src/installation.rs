//! The requests that Kyverno never mutates. The API server has no such list, so a MutatingAdmissionPolicy that comes
//! from Kyverno must state it.

use mutalab_kube::{
    Cluster,
    selector::{Operator, Requirement, Selector},
};
use mutalab_model::{fuel::Fuel, span::Span};

use crate::{
    cel::Expr,
    draft::Condition,
    notes::Notes,
    patterns::any_wildcard,
    subject::Subject,
    term::{Term, Ty},
};

/// A namespace and a name that only a filter's wildcard covers.
const ANY_NAME: &str = "any-name";

/// Whether `resourceFilters` covers every object of this subject.
pub fn is_filtered(subject: &Subject, cluster: &Cluster) -> bool {
    let place = [subject.subresource.as_str(), ANY_NAME, ANY_NAME];
    !cluster.profile.kyverno.resource_filters(&subject.kind, place, &Fuel::default()).is_empty()
}

/// Every known kind that `resourceFilters` covers.
pub fn filtered_kinds(cluster: &Cluster) -> Vec<Subject> {
    let known = cluster.kinds.known().map(|kind| Subject { kind: kind.clone(), subresource: String::new() });
    known.filter(|subject| is_filtered(subject, cluster)).collect()
}

/// The namespaces in which Kyverno runs a policy. `home` is the namespace of a namespaced policy, or "".
pub fn namespaces(home: &str, cluster: &Cluster) -> Selector {
    let kyverno = &cluster.profile.kyverno;
    let by_name = |operator, values| Requirement { key: Cluster::NAME_LABEL.to_owned(), operator, values };
    let mut skipped: Vec<String> = kyverno.skipped_namespaces().map(str::to_owned).collect();
    let mut requirements = kyverno.selectors.namespaces.requirements.clone();
    requirements.retain(|it| {
        it.key != Cluster::NAME_LABEL
            || it.operator != Operator::NotIn
            || it.values.iter().any(|it| !skipped.contains(it))
    });
    if !home.is_empty() {
        requirements.push(by_name(Operator::In, vec![home.to_owned()]));
        skipped.retain(|name| name == home);
    }
    requirements.extend((!skipped.is_empty()).then(|| by_name(Operator::NotIn, skipped)));
    Selector { requirements }
}

/// The conditions that leave out the users whom Kyverno leaves out.
pub fn users(cluster: &Cluster, span: Span, notes: &mut Notes) -> Vec<Condition> {
    let kyverno = &cluster.profile.kyverno;
    let listed = |key| -> Vec<String> {
        kyverno.setting(key).split(',').map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned).collect()
    };
    let (names, groups) = (listed("excludeUsernames"), listed("excludeGroups"));
    let has_more = ["excludeRoles", "excludeClusterRoles", "matchConditions"].iter().any(|key| !listed(key).is_empty());
    if has_more || names.iter().chain(&groups).any(|pattern| pattern.starts_with('!')) {
        notes.differs(span, "the roles, `!` entries and `matchConditions` of Kyverno's ConfigMap are not carried over");
    }
    Condition::each("not-an-excluded-user", &is_user(&names, &groups).negated())
}

/// Whether the request's user has one of these names or groups.
pub fn is_user(names: &[String], groups: &[String]) -> Expr {
    let user = Term::new(Expr::path("request", &["userInfo"]), Ty::Unknown);
    let (own, group) = (user.field("groups").expr.or_empty(), Expr::name("group"));
    let in_groups = match any_wildcard(&group, groups) {
        Expr::Chain("==", sides) => Expr::any(sides.into_iter().skip(1).map(|name| name.is_in(own.clone()))),
        test => own.exists("group", test),
    };
    Expr::any([any_wildcard(&user.field("username").or_blank(), names), in_groups])
}
