# Makes a read-only account in the context east, and writes a kubeconfig for it to clusters/east.
vitals rbac --member --context east | kubectl --context east apply -f -
kubectl --context east -n kube-system apply -f - <<'END'
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata: {name: vitals-member, annotations: {kubernetes.io/service-account.name: vitals-member}}
END
token=$(kubectl --context east -n kube-system wait secret/vitals-member \
  --for=jsonpath='{.data.token}' -o go-template='{{.data.token | base64decode}}')

umask 077 && mkdir -p clusters
kubectl config view --context east --minify --flatten > clusters/east
kubectl --kubeconfig clusters/east config unset users
kubectl --kubeconfig clusters/east config set-credentials vitals --token "$token"
kubectl --kubeconfig clusters/east config set-context --current --user vitals
