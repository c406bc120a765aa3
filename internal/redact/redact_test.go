package redact_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vitals/vitals/internal/redact"
)

// filler makes tokens at run time, so that no scanner takes this file for a leak.
func filler(n int) string { return strings.Repeat("aB3dE6gH9", n)[:n] }

var (
	keyLine  = filler(64)
	keyBegin = "-----BEGIN RSA " + "PRIVATE KEY-----"
	keyEnd   = "-----END RSA " + "PRIVATE KEY-----"
)

// leaks have each credential between « and ».
var leaks = []string{
	`dial postgres://app:«password»@db:5432/shop: refused`,
	`redis://:«s3cret»@cache:6379 and amqp://guest:«guest»@mq/`,
	`postgres://app:«p@ss/w#rd?:%»@db/shop?user=a@b`,
	`postgres://app@server:«hunter2»@db`,
	`parse "postgres://app:«two words»@db": invalid userinfo`,
	`mongodb+srv://app:«12345»@a:27017,b:27017/x`,
	`{"url":"https://ci:«pw»@git/x","by":"a@b"}`,
	`oci://ci:«pw»@registry:5000/app@sha256:0a1b`,
	`https://«0123456789abcdef0123456789abcdef»@sentry.example/1`,
	`dsn: app:«p@ss:w/rd»@tcp(db:3306)/shop`,
	`app:«pw»@unix(/run/mysql.sock)/shop app:«pw»@/shop`,
	`jdbc:mysql://db/shop?user=app&password=«swordfish»&ssl=true`,
	`jdbc:sqlserver://db;user=sa;password=«a;b&c»;encrypt=true`,
	`Server=db;Pwd=«swordfish»;User Id=sa`,
	`jdbc:oracle:thin:scott/«tiger»@db:1521`,
	`host=db password=«swordfish» sslmode=disable`,
	`host=db password='«two words»' sslmode=disable`,
	`DB_PASSWORD=«x» PGPASSWORD=«y» DB_PASS=«z» JWT_SECRET=«my-key» AWS_SECRET_ACCESS_KEY=«a/b+c=»`,
	`spring.datasource.password = «swordfish»`,
	`secret=«hunter2», clientSecret=«abc»`,
	`{"token": "«abc»", "user": "app", "apiKey":"«a\"b»"}`,
	`body: "{\"password\":\"«a b»\",\"user\":\"app\"}"`,
	`{'password': '«abc»'} {:password=>"«abc»"}`,
	`{"password": "«cut of»`,
	`{"auths":{"r":{"auth":"«YXBwOmh1bnRlcjI=»"}}}`,
	`{"name":"DB_PASSWORD","value":"«abc»"}`,
	"- name: API_TOKEN\n  value: «abc123xyz»\n",
	`{User:app Password:«swordfish» Host:db}`,
	"db:\n  password: «swordfish»\n  host: db",
	`login failed with password: «hunter2» for app`,
	`invalid token: «` + filler(24) + `»`,
	`run --api-key «x» --token=«y» -password «swordfish» --verbose`,
	`args: ["--password","«swordfish»","--verbose"]`,
	`secret=«swordfish» SECRET=«my-key» {"secret": "«swordfish»", "password":«1234»}`,
	`STRIPE_KEY=«abc123def456» password=«a"b» <password>«swordfish»</password>`,
	"client_secret: «swordfish»\nx-api-key: «swordfish»\nerror: password: «swordfish»",
	"\x1b[36mpassword\x1b[0m=«swordfish»",
	`spec.password: Invalid value: "«abc»": too short`,
	`using password "«hunter2»" with token «` + filler(24) + `» and API key «` + filler(24) + `»`,
	`curl -u app:«swordfish» https://api`,
	`Authorization: Bearer «abc»`,
	`"Authorization": "Basic «abc»"`,
	`map[Authorization:[token «abc»] X-Api-Key:[«` + filler(12) + `»]]`,
	`sent Bearer «` + filler(12) + `» and Basic «YXBwOmh1bnRlcjI=».`,
	`got «eyJ` + filler(20) + `.eyJ` + filler(30) + `.` + filler(40) + `».`,
	keyBegin + "\n«" + keyLine + "\n" + keyLine + "\nAB==»\n" + keyEnd + " is bad",
	keyBegin + `\n«` + keyLine + `\nAB==»\n` + keyEnd,
	keyBegin + " «" + keyLine + " aB3»",
	"«B3d\n" + keyLine + "\n" + keyLine + "\nAB==»\n" + keyEnd,
	`«gho_` + filler(36) + `» «ghu_` + filler(36) + `» «ghs_` + filler(36) + `» «ghr_` + filler(36) + `»`,
	`«ghp_` + filler(36) + `» «glpat-` + filler(20) + `» «xoxb-1` + filler(30) + `» «sk-proj-` + filler(40) + `»`,
	`key «AKIA` + strings.ToUpper(filler(16)) + `», then\n«hvs.` + filler(24) + `»`,
	`Get "https://b.s3.example/k?X-Amz-Credential=«a%2Fb»&X-Amz-Expires=60&X-Amz-Signature=«0a1b»": EOF`,
	`https://a.blob.example/c?sv=2022\u0026sig=«a%2Bb»\u0026sp=r`,
	`Post "https://hooks.slack.com/services/«T0/B0/` + filler(24) + `»": EOF`,
}

var ordinary = []string{
	`secret "db-password" not found`,
	`couldn't find key password in Secret x/y`,
	`MountVolume.SetUp failed for volume "api-token" : secret "api-token" not found`,
	`failed to get secret "db-password": secrets "db-password" is forbidden`,
	`failed to sync secret: shop/db-creds-v2`,
	`could not find secret: s3creds`,
	`missing secret: "db-creds2"`,
	`secret="shop/tls-2" imagePullSecret=regcred secretName=db1 --password-file /etc/pw`,
	`failed to sync secret cache: timed out waiting for the condition`,
	`token has expired`,
	`token default-token-x7k2p-0a1b2c3d of the API key shop-reader-0a1b2c3d4e5f, SORT_KEY=name`,
	`InvalidToken: Rejected`,
	`open /etc/secrets/password: denied`,
	`keys ["password","username"] are missing from "db-password", "db-user"`,
	`container fetch-token: 2026/03/02 10:00:00 no route to host`,
	`{"password": "*** (2 of 3 pods)`,
	`token: expired`,
	`failed to fetch oauth token: unexpected status: 401 Unauthorized`,
	`failed to fetch anonymous token: Get "https://auth.example/token?scope=repository%3Aa%3Apull&service=r": EOF`,
	`failed to get token: oauth2: cannot fetch token: 400 Bad Request`,
	`failed to refresh token: AADSTS7000215: Invalid client secret provided`,
	`failed to get token: "the server is away"`,
	`failed to retrieve credentials: NoCredentialProviders`,
	`password authentication failed for user "app"`,
	`failed to read password: EOF`,
	`Access denied for user 'app'@'10.0.0.1' (using password: YES)`,
	`spec.password: Required value`,
	`--token is required, or --password-stdin; --password --host db`,
	`host=db password= sslmode=disable`,
	`automountServiceAccountToken=false PWD=/app bypass=1 PASSWORD=$(DB_PASSWORD) token=<nil>`,
	`no basic auth credentials; invalid bearer token; Bearer realm="https://auth.example"`,
	`authorization failed: no Authorization header`,
	`failed to get authorization token of type "basic"`,
	`Back-off pulling image "registry:5000/auth:1.2.3-rc1@sha256:` + strings.Repeat("0a1b", 16) + `"`,
	`Back-off pulling image "vault-token:0a1b2c3d"`,
	`docker://nginx:1.27@sha256:0a1b https://registry:5000/@scope/pkg http://[::1]:80/a@b`,
	`ssh://git@github.com:22/org/repo at main@sha1:` + strings.Repeat("0a1b", 10),
	`Get "http://10.0.0.1:8080": refused, tell ops@example.com`,
	`dial tcp auth:8080, http://token:8080/x`,
	`arn:aws:secretsmanager:eu-west-1:123456789012:secret:prod/db-Ab3dE6`,
	`back-off 5m0s restarting failed container=app pod=sk-learn-server-7d9f8b6c5d-x2v9q_shop(3f2b8c1e-9a4d-4e6f-8b7a-1c2d3e4f5a6b)`,
	`0/3 nodes are available: 3 node(s) had untolerated taint {node.kubernetes.io/disk-pressure: }, key=gpu1234`,
	`expected ` + keyBegin + ` and ` + keyEnd,
}

var (
	marked = regexp.MustCompile(`«[^»]*»`)
	unmark = strings.NewReplacer("«", "", "»", "")
)

func TestCredentialsAreMasked(t *testing.T) {
	for _, leak := range leaks {
		if got, want := redact.String(unmark.Replace(leak)), marked.ReplaceAllString(leak, redact.Mask); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestOrdinaryMessagesStayWhole(t *testing.T) {
	for _, message := range ordinary {
		if got := redact.String(message); got != message {
			t.Errorf("\n got %s\nwant %s", got, message)
		}
	}
}

func TestMaskingTwiceChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	samples := slices.Concat(leaks, ordinary)
	for range 10_000 {
		var text strings.Builder
		for range 1 + random.IntN(6) {
			sample := unmark.Replace(samples[random.IntN(len(samples))])
			start := random.IntN(len(sample))
			text.WriteString(sample[start : start+random.IntN(len(sample)-start+1)])
		}
		once := redact.String(text.String())
		if twice := redact.String(once); twice != once {
			t.Fatalf("%q became %q, and then %q", text.String(), once, twice)
		}
	}
}

var usual = []string{
	"3 of 3 replicas ready",
	`CreateContainerConfigError: container app: secret "db-password" not found`,
	`ImagePullBackOff: container app: Back-off pulling image "registry.example/shop/web:1.4.2"`,
}

func BenchmarkUsual(b *testing.B) {
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		redact.String(usual[i%len(usual)])
	}
}

// BenchmarkHostile shows that the speed does not fall with the length.
func BenchmarkHostile(b *testing.B) {
	for _, unit := range []string{"token:", "password=", `token="\`, "a://b:", "a:b@tcp", "eyJ", "-sk-", " ", "pwd=;a", keyLine + "\nPRIVATE KEY", keyBegin, "curl -u "} {
		for name, size := range map[string]int{"64KiB": 64 << 10, "512KiB": 512 << 10} {
			text := strings.Repeat(unit, size/len(unit))
			b.Run(unit[:min(len(unit), 10)]+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					redact.String(text)
				}
			})
		}
	}
}
