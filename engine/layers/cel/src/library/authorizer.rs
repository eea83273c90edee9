//! Follows `pkg/cel/library/authz.go` of k8s.io/apiserver 0.34.
//!
//! The functions of `authorizer` are declared so that policies are checked as a cluster checks them. No value of these
//! types ever exists, because reading `authorizer` is reported as unsupported.

use super::{Offered, Topic, operators::by_evaluator};

pub const AUTHORIZER: Topic = Topic {
    title: "Authorizer, checked but not simulated",
    offered: Offered::Kubernetes,
    functions: &[
        ("<@Authorizer>.path(string) -> @PathCheck", by_evaluator),
        ("<@Authorizer>.group(string) -> @GroupCheck", by_evaluator),
        ("<@Authorizer>.serviceAccount(string, string) -> @Authorizer", by_evaluator),
        ("<@GroupCheck>.resource(string) -> @ResourceCheck", by_evaluator),
        (
            "<@ResourceCheck>.subresource|namespace|name|fieldSelector|labelSelector(string) -> @ResourceCheck",
            by_evaluator,
        ),
        ("<@ResourceCheck>.check(string) -> @Decision", by_evaluator),
        ("<@PathCheck>.check(string) -> @Decision", by_evaluator),
        ("<@Decision>.allowed|errored() -> bool", by_evaluator),
        ("<@Decision>.reason|error() -> string", by_evaluator),
    ],
};
