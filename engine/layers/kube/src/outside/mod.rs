//! Answers everything that a policy fetches from the mocks and the cluster objects. No real call is ever made.

mod error;
mod field_selector;
mod metadata;
mod obstacles;
mod placeholder;
mod served;

use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::BTreeSet,
    rc::Rc,
};

use mutalab_model::{
    fuel::Fuel,
    json,
    report::{Call, Edit, Finding, Fix, Input},
    scenario::Mocks,
};
use serde_json::{Value, json};

pub use self::error::OutsideError;
use self::obstacles::Obstacles;
use super::{AdmissionRequest, Cluster, KindInfo, Manifest, rbac::Access};
pub use placeholder::PLACEHOLDER;

/// The work of a finding or a call, which is kept and printed.
const RECORD_BYTES: usize = 4096;
/// The work of passing over one cluster object or mock.
const SCAN_BYTES: usize = 128;
/// The Namespaces of a new cluster with Kyverno.
const STOCK_NAMESPACES: [&str; 5] = ["default", "kube-node-lease", "kube-public", "kube-system", "kyverno"];

#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    pub status: u16,
    pub body: Value,
}

impl Reply {
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }
}

/// The world outside a request, as its policies see it. Where data is missing, the error says what to add, and a
/// finding offers to add the data.
#[derive(Debug)]
pub struct Outside<'a> {
    pub cluster: &'a Cluster,
    pub mocks: &'a Mocks,
    pub fuel: Fuel,
    request: Option<&'a AdmissionRequest>,
    /// The request's Namespace as policies get it. Every webhook's selectors ask for it, so it is built once.
    served_namespace: Rc<OnceCell<Value>>,
    calls: RefCell<Vec<Call>>,
    findings: RefCell<Vec<Finding>>,
    read_clock: Cell<bool>,
    read_managed_fields: Cell<bool>,
    draws: Cell<u64>,
    obstacles: Obstacles,
}

impl<'a> Outside<'a> {
    pub fn new(cluster: &'a Cluster, mocks: &'a Mocks) -> Self {
        Self::within(Fuel::default(), cluster, mocks)
    }

    pub fn within(fuel: Fuel, cluster: &'a Cluster, mocks: &'a Mocks) -> Self {
        Self {
            cluster,
            mocks,
            fuel,
            request: None,
            served_namespace: Rc::default(),
            calls: RefCell::default(),
            findings: RefCell::default(),
            read_clock: false.into(),
            read_managed_fields: false.into(),
            draws: 0.into(),
            obstacles: Obstacles::default(),
        }
    }

    pub fn for_request(self, request: &'a AdmissionRequest) -> Self {
        Self { request: Some(request), served_namespace: Rc::default(), ..self }
    }

    /// The server admits nothing into a Namespace that it lacks, so the request's own is known to exist.
    fn request_namespace(&self) -> &str {
        self.request.map_or("", AdmissionRequest::existing_namespace)
    }

    /// A second view that gives the same answers and draws on the same fuel, but whose calls and findings are not
    /// reported.
    pub fn spare(&self) -> Self {
        let blank = Self::within(self.fuel.clone(), self.cluster, self.mocks);
        Self {
            obstacles: self.obstacles.clone(),
            request: self.request,
            served_namespace: Rc::clone(&self.served_namespace),
            ..blank
        }
    }

    /// Counts a search through the cluster objects.
    pub fn count_scan(&self) {
        self.fuel.affords(self.cluster.objects().len() * SCAN_BYTES);
    }

    /// A copy of a cluster object as a policy gets it. The copy counts as work, and is null once the fuel is spent.
    pub fn copy(&self, object: &Value) -> Value {
        if self.affords_copy(object) { self.cluster.as_served(object) } else { Value::Null }
    }

    fn affords_copy(&self, object: &Value) -> bool {
        let walks = if self.cluster.profile.defaults.are_made() { 16 } else { 4 };
        !self.fuel.is_spent() && self.fuel.affords(json::weight(object) + walks * json::work(object))
    }

    /// Whether there is room to keep a finding with this message.
    pub fn affords_remark(&self, message: &str) -> bool {
        self.fuel.affords(RECORD_BYTES + 4 * message.len())
    }

    /// The mocked time, in RFC 3339.
    pub fn now(&self) -> Result<&'a str, OutsideError> {
        self.read_clock.set(true);
        self.mocks
            .now
            .as_deref()
            .ok_or_else(|| self.lacks_mock(OutsideError::NoClock, json!({"now": "2026-01-01T00:00:00Z"})))
    }

    pub fn read_clock(&self) -> bool {
        self.read_clock.get()
    }

    /// A source of random values. The seed is the number of earlier calls, so every run draws the same values.
    pub fn random(&self) -> fastrand::Rng {
        self.draws.set(self.draws.get() + 1);
        fastrand::Rng::with_seed(self.draws.get())
    }

    /// The number of calls to `random`. An expression has a random value if this number grew while it ran.
    pub fn draws(&self) -> u64 {
        self.draws.get()
    }

    /// Answers a call to a service from the mocks.
    pub fn http(&self, method: &str, url: &str, body: Value) -> Result<Reply, OutsideError> {
        self.http_like(method, url, body, PLACEHOLDER.into())
    }

    /// Answers like `http`, for a service whose answer has a known form. If no mock answers, the offered mock has
    /// `sample` as its body.
    pub fn http_like(&self, method: &str, url: &str, body: Value, sample: Value) -> Result<Reply, OutsideError> {
        let reply = self.mocked(method, url);
        self.record(method, url, body, reply.as_ref());
        reply.ok_or_else(|| self.lacks_answer(method, url, sample))
    }

    /// Answers a call to the Kubernetes API, if Kyverno has permission to make it. A mock takes precedence over the
    /// cluster objects.
    pub fn api(&self, method: &str, path: &str, body: Value) -> Result<Reply, OutsideError> {
        if let Some(Err(obstacle)) = Access::of_call(method, path).map(|access| self.authorize_call(&access)) {
            self.record(method, path, body, Some(&Reply { status: 403, body: Value::Null }));
            return Err(OutsideError::Forbidden(obstacle.into()));
        }
        let reply = self.mocked(method, path).or_else(|| if method == "GET" { self.served(path) } else { None });
        self.record(method, path, body, reply.as_ref());
        reply.ok_or_else(|| self.lacks_answer(method, path, PLACEHOLDER.into()))
    }

    /// An object that a policy reads by name. `namespace` is "" for a cluster-scoped kind.
    pub fn object(&self, kind: &KindInfo, namespace: &str, name: &str) -> Result<Value, OutsideError> {
        let found = self.cluster.get(&kind.api_version(), &kind.kind, namespace, name);
        found.into_iter().for_each(|found| self.expect_filled(found, &|| found.title()));
        if kind.kind == "Namespace" && kind.group.is_empty() && self.implies_namespace(name) {
            return Ok(self.namespace(name));
        }
        found.map(|found| self.copy(found)).ok_or_else(|| self.lacks_object(kind, namespace, name))
    }

    /// Whether a Namespace exists even if the cluster objects do not list it. With the engines alone, every Namespace
    /// exists.
    pub fn implies_namespace(&self, name: &str) -> bool {
        if !self.cluster.profile.is_installed || name == self.request_namespace() || STOCK_NAMESPACES.contains(&name) {
            return true;
        }
        self.count_scan();
        self.cluster.objects().iter().any(|object| object.namespace() == name)
    }

    /// The Namespaces that can be targets although the cluster objects lack them: the request's own, and those among
    /// `names` that exist. A request for a Namespace says itself what becomes of that one.
    pub fn implied_targets<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> Vec<Value> {
        let mut names: BTreeSet<&str> = names.into_iter().filter(|name| self.implies_namespace(name)).collect();
        names.extend(self.cluster.profile.is_installed.then(|| self.request_namespace()));
        let is_requested = |name: &str| self.request.is_some_and(|it| it.kind.kind == "Namespace" && it.name == name);
        names.retain(|name| {
            !name.is_empty() && !is_requested(name) && self.cluster.get("v1", "Namespace", "", name).is_none()
        });
        names.into_iter().map(|name| self.namespace(name)).collect()
    }

    /// The Namespace that `Cluster::namespace` gives, with its copy counted as work.
    pub fn namespace(&self, name: &str) -> Value {
        match self.cluster.get("v1", "Namespace", "", name) {
            Some(found) if !self.affords_copy(found) => Value::Null,
            _ if name == self.request_namespace() => {
                self.served_namespace.get_or_init(|| self.cluster.namespace(name)).clone()
            }
            _ => self.cluster.namespace(name),
        }
    }

    /// Reports a missing cluster object, and offers to add it. A real cluster may lack the object too, so the finding
    /// is only a hint, and the result stays complete.
    pub fn lacks_object(&self, kind: &KindInfo, namespace: &str, name: &str) -> OutsideError {
        let error =
            OutsideError::NoObject { kind: kind.kind.clone(), namespace: namespace.to_owned(), name: name.to_owned() };
        self.report(Finding::hint(error.to_string()).offering([placeholder::addition(kind, namespace, name)]));
        error
    }

    /// The registry's data for an image.
    pub fn image(&self, reference: &str) -> Result<&'a Value, OutsideError> {
        let mock = self.mocks.images.get(reference).inspect(|mock| _ = self.fuel.affords(2 * json::weight(mock)));
        mock.into_iter().for_each(|mock| self.expect_filled(mock, &|| format!("the mock for `{reference}`")));
        mock.ok_or_else(|| {
            let error = OutsideError::NoImage { reference: reference.to_owned() };
            self.lacks_mock(
                error,
                json!({"images": {reference: {"manifest": {}, "configData": {"config": {"User": PLACEHOLDER}}}}}),
            )
        })
    }

    /// Reports a missing mock, and offers to add `fields` to the mocks.
    fn lacks_mock(&self, error: OutsideError, fields: Value) -> OutsideError {
        let fix = Fix::new("Add the mock", [Edit::Merge { input: Input::Mocks, fields }]);
        self.report(Finding::incomplete(error.to_string()).offering([fix]));
        error
    }

    /// Keeps a finding for code that cannot reach the run, such as a function inside an expression.
    pub fn report(&self, finding: Finding) {
        let mut findings = self.findings.borrow_mut();
        if findings.last() != Some(&finding) && self.affords_remark(&finding.message) {
            findings.push(finding);
        }
    }

    pub fn take_calls(&self) -> Vec<Call> {
        self.calls.take()
    }

    pub fn take_findings(&self) -> Vec<Finding> {
        self.findings.take()
    }

    fn record(&self, method: &str, url: &str, body: Value, reply: Option<&Reply>) {
        self.fuel.affords(RECORD_BYTES + 4 * (url.len() + json::weight(&body)));
        let status = reply.map(|reply| reply.status);
        self.calls.borrow_mut().push(Call { method: method.to_owned(), url: url.to_owned(), body, status });
    }

    fn mocked(&self, method: &str, url: &str) -> Option<Reply> {
        self.fuel.affords(self.mocks.http.len() * SCAN_BYTES / 8);
        let mock = self.mocks.http.iter().find(|mock| mock.method.eq_ignore_ascii_case(method) && mock.url == url)?;
        self.fuel.affords(2 * json::weight(&mock.body));
        self.expect_filled(&mock.body, &|| format!("the mock for `{method} {url}`"));
        Some(Reply { status: mock.status, body: mock.body.clone() })
    }

    fn lacks_answer(&self, method: &str, url: &str, sample: Value) -> OutsideError {
        let error = OutsideError::NoAnswer { method: method.to_owned(), url: url.to_owned() };
        self.lacks_mock(error, json!({"http": [{"method": method, "url": url, "status": 200, "body": sample}]}))
    }
}
