//! A real etcd and kube-apiserver. They stop when this process ends, however it ends.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{LazyLock, Mutex};

use serde_json::{Value, json};

use super::{Ran, eventually, root, run};

pub struct Plane {
    pub dir: PathBuf,
    pub server: String,
    pub token: String,
    pub agent: ureq::Agent,
    script: Mutex<(Child, BufReader<ChildStdout>)>,
    files: AtomicU32,
}

/// The one that tests share, with a controller manager. Each test keeps to its own groups
/// and namespaces.
pub fn shared() -> &'static Plane {
    static SHARED: LazyLock<Plane> =
        LazyLock::new(|| Plane::start(&["--controller-manager"]));
    &SHARED
}

impl Plane {
    pub fn start(flags: &[&str]) -> Self {
        let mut command = Command::new(root().join("scripts/control-plane"));
        let mut child = command
            .args(flags)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut answers, mut line) =
            (BufReader::new(child.stdout.take().unwrap()), String::new());
        answers.read_line(&mut line).unwrap();
        let dir = PathBuf::from(
            line.trim().strip_prefix("ready ").expect("the control plane did not start"),
        );
        let read = |name| std::fs::read_to_string(dir.join(name)).unwrap();
        let agent = super::agent(super::trusting(&dir.join("ca.crt")));
        let script = Mutex::new((child, answers));
        Self {
            server: read("server"),
            token: read("token"),
            agent,
            dir,
            script,
            files: AtomicU32::new(0),
        }
    }

    /// One of the commands that `scripts/control-plane` lists.
    pub fn order(&self, order: &str) {
        let (child, answers) = &mut *self.script.lock().unwrap();
        writeln!(child.stdin.as_ref().unwrap(), "{order}").unwrap();
        assert!(answers.read_line(&mut String::new()).unwrap() > 0);
    }

    pub fn call(
        &self,
        method: &str,
        path: &str,
        content_type: &str,
        body: &str,
    ) -> Result<Value, String> {
        let request =
            http::Request::builder().method(method).uri(format!("{}{path}", self.server));
        let request = request
            .header("authorization", format!("Bearer {}", self.token))
            .header("content-type", content_type);
        let mut response =
            self.agent.run(request.body(body).unwrap()).map_err(|why| why.to_string())?;
        let text =
            response.body_mut().with_config().limit(1 << 30).read_to_string().unwrap();
        if !response.status().is_success() {
            return Err(format!("{method} {path}: {text}"));
        }
        Ok(serde_json::from_str(&text).unwrap_or(Value::String(text)))
    }

    pub fn get(&self, path: &str) -> Result<Value, String> {
        self.call("GET", path, "application/json", "")
    }

    /// Tries again while the server is not ready for it, as after a CRD was made.
    #[track_caller]
    pub fn post(&self, path: &str, body: &Value) -> Value {
        eventually(|| {
            let outcome = self.call("POST", path, "application/json", &body.to_string());
            outcome.inspect_err(|why| {
                assert!(
                    ["404", "429", "503"]
                        .iter()
                        .any(|code| why.contains(&format!("\"code\":{code}")))
                        || why.contains("404 page"),
                    "{why}"
                )
            })
        })
    }

    #[track_caller]
    pub fn patch(&self, path: &str, patch: &Value) -> Value {
        eventually(|| {
            self.call("PATCH", path, "application/merge-patch+json", &patch.to_string())
        })
    }

    #[track_caller]
    pub fn delete(&self, path: &str) {
        self.call("DELETE", path, "application/json", "").unwrap();
    }

    pub fn kubectl(&self, arguments: &[&str], input: &str) -> Ran {
        let mut command = Command::new("kubectl");
        command
            .env("KUBECONFIG", self.dir.join("kubeconfig"))
            .env("KUBECACHEDIR", self.dir.join("cache"));
        run(command.args(arguments), input)
    }

    #[track_caller]
    pub fn apply(&self, manifests: &str) {
        self.kubectl(
            &["apply", "--validate=strict", "--warnings-as-errors", "-f", "-"],
            manifests,
        )
        .ok();
    }

    pub fn namespaces<'a, const N: usize>(&self, names: [&'a str; N]) -> [&'a str; N] {
        for name in names {
            self.post("/api/v1/namespaces", &json!({"metadata": {"name": name}}));
        }
        names
    }

    /// A new file that goes with the control plane.
    pub fn file(&self, content: &str) -> PathBuf {
        let path =
            self.dir.join(format!("file-{}", self.files.fetch_add(1, Ordering::SeqCst)));
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn kubeconfig(&self, server: &str, user: &Value) -> PathBuf {
        let cluster =
            json!({"server": server, "certificate-authority": self.dir.join("ca.crt")});
        let config = json!({
            "clusters": [{"name": "c", "cluster": cluster}], "users": [{"name": "u", "user": user}],
            "contexts": [{"name": "x", "context": {"cluster": "c", "user": "u"}}], "current-context": "x",
        });
        self.file(&config.to_string())
    }

    /// A real token of a ServiceAccount, which is made if it is not there.
    pub fn token_of(&self, namespace: &str, name: &str) -> String {
        let accounts = format!("/api/v1/namespaces/{namespace}/serviceaccounts");
        let _ = self.call(
            "POST",
            &accounts,
            "application/json",
            &json!({"metadata": {"name": name}}).to_string(),
        );
        self.post(&format!("{accounts}/{name}/token"), &json!({}))["status"]["token"]
            .as_str()
            .unwrap()
            .into()
    }

    pub fn kubeconfig_of(&self, namespace: &str, name: &str) -> PathBuf {
        self.kubeconfig(&self.server, &json!({"token": self.token_of(namespace, name)}))
    }

    /// Gives an account, as `(namespace, name)`, verbs on every resource of a group in
    /// one namespace. Returns the path of the binding.
    pub fn grant(
        &self,
        account: (&str, &str),
        namespace: &str,
        group: &str,
        verbs: &[&str],
    ) -> String {
        let rbac = format!("/apis/rbac.authorization.k8s.io/v1/namespaces/{namespace}");
        let metadata = json!({"generateName": "grant-"});
        let rules = json!([{"apiGroups": [group], "resources": ["*"], "verbs": verbs}]);
        let role = self.post(
            &format!("{rbac}/roles"),
            &json!({"metadata": metadata, "rules": rules}),
        );
        let binding = json!({
            "metadata": metadata, "roleRef": {"kind": "Role", "name": role["metadata"]["name"]},
            "subjects": [{"kind": "ServiceAccount", "namespace": account.0, "name": account.1}],
        });
        let binding = self.post(&format!("{rbac}/rolebindings"), &binding);
        format!("{rbac}/rolebindings/{}", binding["metadata"]["name"].as_str().unwrap())
    }

    /// Waits until RBAC, which follows its objects with a lag, lets an account do
    /// something.
    pub fn await_right(&self, account: (&str, &str), attributes: &Value) {
        let user = format!("system:serviceaccount:{}:{}", account.0, account.1);
        let review = json!({"spec": {"user": user, "resourceAttributes": attributes}});
        let reviews = "/apis/authorization.k8s.io/v1/subjectaccessreviews";
        super::until("the right is granted", || {
            self.post(reviews, &review)["status"]["allowed"] == true
        });
    }
}

impl Drop for Plane {
    fn drop(&mut self) {
        // Waiting closes the script's input, at which it cleans up.
        let _ = self.script.get_mut().map(|(child, _)| child.wait());
    }
}
