import fc from "fast-check";
import { parse } from "yaml";
import { expect, it } from "vitest";
import { maskSecrets } from "../../src/text/secrets/mask.js";
import { FAKE_KEY_BODY } from "../support/secrets.js";
import { check, textOf } from "../support/property.js";

const STARTS =
  `AKIA ASIA ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- xoxa- xoxb- xoxe- xoxp- xoxr- xoxs- sk_live_ rk_test_ whsec_
  sk-proj- AIza ya29. npm_ pypi-AgE hf_ hooks.slack.com/services/ aws_secret_access_key= AWS_SECRET_ACCESS_KEY=`.split(
    /\s+/,
  );
const LENGTHS = { AKIA: 16, ASIA: 16, npm_: 36, hf_: 34 };
const TOKENS = [
  ...STARTS.map((start) => start + "Q".repeat(LENGTHS[start] ?? 40)),
  ...["dckr_pat_", "dop_v1_", "hvs.", "GOCSPX-", "123456789:AA", "/api/webhooks/123456789012345678/"].map(
    (start) => `${start}${"Q".repeat(32)}1`,
  ),
  `SG.${"Q".repeat(22)}.${"Q".repeat(43)}`,
  `eyJ${"Q".repeat(8)}.eyJ${"Q".repeat(8)}.${"Q".repeat(16)}`,
  `-----BEGIN PRIVATE KEY-----\n${"Q".repeat(64)}\n-----END PRIVATE KEY-----`,
];

it("masks each shape of secret", () => {
  for (const token of TOKENS)
    for (const text of [token, `é ${token} `]) expect(maskSecrets(text, "a.ts"), token).not.toContain("Q".repeat(16));
});

it("masks a key that is cut short, and not the code that follows it", () => {
  const key = `"-----BEGIN PRIVATE KEY-----\\n${"Q".repeat(64)}\\nQ1w2E3r4T5y6U7i8..."`;
  const code = `\nfunc CertificateFromBase64() {}\n${"// Filler.\n".repeat(30)}func ${"Long".repeat(12)}() {}\nfooter := "-----END"`;
  const masked = maskSecrets(key + code, "a.go");
  expect(masked).not.toMatch(/QQ|Q1w2/);
  expect(masked.slice(key.length)).toBe(code);
});

it("keeps every line's length, whatever the text", () => {
  const pieces = [
    "passWord",
    "KEY",
    "=",
    ": ",
    '"',
    "'",
    "://u:",
    "@h",
    "\n",
    "  ",
    "à",
    "Hq4vTz82",
    "kind: Secret\ndata:",
  ];
  const lengths = (text) => text.split("\n").map((line) => line.length);
  return check(
    fc.property(textOf(pieces, 14), fc.constantFrom("a.ts", "a.yml", "a.md", "secrets.sh"), (text, path) => {
      expect(lengths(maskSecrets(text, path))).toEqual(lengths(text));
    }),
    2_000,
  );
});

/** By path, with «» around each secret. All else must stay as it is written. */
const MARKED = {
  "compose.yml": [
    "POSTGRES_PASSWORD: '«swordfish»' # local\nPOSTGRES_USER: orchard",
    "- MYSQL_ROOT_PASSWORD=«root»\n- 'DB_PASS=«pa$$w0rd»'",
    "password: ${DB_PASSWORD:-«swordfish»}\nsecret: ${OTHER:«swordfish»}",
    "- name: DB_PASSWORD\n  value: '«swordfish»'",
    "password:\n  «swordfish»\nsecret: &shared «swordfish»\ntoken: '«swordfish»'\nargs: ['--password', '«swordfish»']",
    "password: |\n  «swordfish»\nnext: 1",
    "command: redis-server --requirepass «swordfish» --port 1",
    "url: redis://:«sword@fish»@cache:6379/0",
    "password: ${DB_PASSWORD}\ntoken: ${{ secrets.TOKEN }}\npassword: !Ref Password\npassword: *shared\npassword: ${X:?unset}",
    "max_tokens: 4096\nid-token: write\nsecretName: tls\nexistingSecret: store\npassword_file: /run/secrets/db",
    "password:\n  type: string\n  minLength: 8\nkey: v1-deps-py3-x86\npassword: <%= ENV['PW'] %>",
    "url: http://host:8080/users/@me\nimage: ssh://git@forge.example/a",
  ],
  "config/routes.rb": ["match 'users/password' => 'users#update_password'\nset 'password' => '«open#sesame»'"],
  "routes/web.php": ["<?php Route::post('password', 'Api\\V1Controller@changePassword');"],
  "registries.json": ['{ "auth": "«YWRtaWphZDpzZWNyZXQ=»" }\n{ "auth": "required" }'],
  "servers.conf": [
    "stats auth admin:«swordfish»\nuser admin insecure-password «swordfish»\nARGS=--requirepass «swordfish»",
    "users = me:«$apr1$H6uskkkW$IgXLP6ewTrSuBkTrqE8wj/»",
  ],
  "stack.properties": [
    "SA_PASSWORD: «Password»\nDB_PASSWORD: «my.secret.pw»\nJWT_SECRET: «SUPER_SECRET»\nAPI_TOKEN: API_TOKEN",
    "password: «/swordfish»\nsecret: «-swordfish»\nsecret: /run/secrets/db\ndsn: me:«swordfish»@/shop",
  ],
  "tools.sh": [
    "openssl enc -k «swordfish»\nsmbclient -U me%«swordfish»\naws configure set aws_secret_access_key «swordfish»",
  ],
  "types.go": [
    'var token oauth2.Token\nparse("ssh://user:«swordfish»@host/a", want)\nbody := `{"passcode": "` + validCode + `"}`\n',
  ],
  "Keys.java": ['store.load(in, "«changeit»".toCharArray());\nif ("«swordfish»".equals(password)) {}'],
  "res/values/strings.xml": ['<string name="db_password">«swordfish»</string><string name="password">Kodeord</string>'],
  "realm.json": ['{ "type": "password", "value": "«swordfish»" }', '{ "url": "mysql:\\/\\/me:«swordfish»@db\\/a" }'],
  "login.py": [
    'connect("db", "root", "«swordfish»")\nconnect(button, "clicked", "refresh")',
    'if password == "«swordfish»":\n    user, password = name, "«swordfish»"',
  ],
  "k8s/store.yaml": [
    "data:\n  a: '«YQ==»'\n  b: |\n    «one two»\n  c: {{ .Values.c }}\nkind: Secret\n---\nkind: ConfigMap\ndata:\n  a: shown",
    "items:\n- kind: Secret\n  stringData: {a: '«one»'}\n- kind: ConfigMap\n  data:\n    a: shown",
    "secretGenerator:\n- name: a\n  literals:\n  - A=«one»\nconfigMapGenerator:\n- literals:\n  - A=shown",
  ],
  "store.json": [
    '{\n  "kind": "Secret",\n  "data": {\n    "a": "«YQ==»"\n  },\n  "type": "Opaque"\n}',
    '{"kind":"Secret","data":{"a":"«YQ==»"},"type":"Opaque"}',
    '{ "Db": "Server=a;Password=«two words»;Encrypt=true", "Blob": "AccountName=a;AccountKey=«abc/def==»" }',
    '{ "clientSecret": "«sword\\"fish»", "password": "Enter your password", "pbkdf2-password": "1.2.1" }',
    '{ "source": ["password = \\"«swordfish»\\"\\n"] }',
  ],
  "app.properties": [
    "db.password = «contraseña»\ndb.user=orchard",
    "a.url=jdbc:mysql://h/d?user=a&password=«swordfish»&ssl=1",
  ],
  "web.xml": [
    "<password>«swordfish»</password><user>orchard</user>",
    '<add key="SmtpPassword" value="«swordfish»" /><Resource password="«swordfish»"/><input type="password" name="a"/>',
    "<key>Password</key>\n<string>«swordfish»</string>",
  ],
  "redis.conf": ["requirepass «swordfish»\n# password protection\nfastcgi_pass backend;"],
  Dockerfile: ["ENV DB_PASSWORD «swordfish»\nENV API_TOKEN=«swordfish» MODE=a\nARG PASSWORD"],
  "run.sh": [
    "PGPASSWORD=«swordfish» psql\nmysql -u root -p«swordfish» shop\ncurl -u me:«swordfish» host",
    'PASSWORD=$(cat a)\nPASSWORD="$1"\nread -p "Password: " PASSWORD\necho "$PASSWORD" | login --password-stdin\ncd $PWD',
  ],
  "secrets.sh": ["export STRIPE=«Hq4vTz82mLxc»\nexport REGION=north"],
  "settings.py": [
    "SECRET_KEY = '«django-insecure-x$(2#k»'\nDATABASES = {'PASSWORD': '«swordfish»', 'USER': 'orchard'}",
    'password: str = os.getenv("DB_PASSWORD", "«swordfish»")\nconfig["JWT_SECRET"] = b"«swordfish»"',
    'SECRET_KEY = (\n    "«swordfish»"\n)\nSTRIPE_KEY = "«Hq4vTz82mLxc»"\nget(url, auth=("me", "«swordfish»"))',
    'password = request.form["password"]\nlogin(password=password, token=token)\nfields = ("password", "email")',
    'password = getpass("Password: ")\nPASSWORD_FIELD = "pw"\nurl = f"db://{user}:{password}@host"\ntoken = "name"',
    'class Secret:\n    """Holds it."""',
  ],
  "app.ts": [
    'const secret = process.env.JWT_SECRET ?? "«keyboard cat»";\nconst auth = { user: "me", pass: "«swordfish»" };',
    'if (password === "«swordfish»") headers.Authorization = "Bearer «Hq4vTz82mLxc»";',
    'const type = shown ? "password" : "email";\nconst url = "a?password=" + read() + "&b";',
    'const query = "password=\'" + escape(typed) + "\'";\ninterface A { password: string; secret: "one" | "two" }',
    'const routes = { resetPassword: "reset", password: "/account/password", apiKey: `${prefix()}` };',
    'const PASSWORD = "password", NEW_PASSWORD = "newPassword", API_KEY = "APP_API_KEY";',
  ],
  "main.go": [
    'var password string = "«swordfish»"\njwtSecret := []byte("«swordfish»")\nOpen("me:«swordfish»@tcp(db)/a")',
    'routes := map[string]route{"password": {"PUT", "/password", change}}',
  ],
  "App.java": ['source.setPassword("«swordfish»"); vault.getSecret("orders"); props.put("password", "«swordfish»");'],
  "config.php": [
    "define('DB_PASSWORD', '«swordfish»'); ['password' => 'required|min:8', 'password' => env('DB_PASSWORD')];",
  ],
  "Options.cs": [
    'public string Password { get; set; } = "«swordfish»"; var token = "«swordfish12»"; var eofToken = "end";',
  ],
  "main.c": ['#define WIFI_PASSWORD "«swordfish»"\nchar password[] = "«swordfish»";'],
  "main.tf": ['variable "db_password" {\n  type = string\n  default = "«swordfish»"\n}\npassword = var.db_password'],
  "init.sql": ["CREATE USER a WITH PASSWORD '«swordfish»'; CREATE USER b IDENTIFIED BY '«swordfish»'; password text"],
  "README.md": ["Run `DB_PASSWORD=«swordfish» app`.\n\npassword: the one that you chose\n\nUse --password to set it."],
  "users.yml": [
    "passwords:\n- '«swordfish»'\n- '«tuna fish»'\nnext: shown",
    "api_keys: ['«swordfish»', \"«halibut»\"]\nsecrets:\n  - db_password\ntokens:\n  - the",
    "passwords:\n  alice: '«swordfish»'\n  min_length: eight",
    "PASSWORD_ALICE: '«swordfish»'\nTLS_KEY_PASSWORD: '«swordfish»'\ndbPw: '«swordfish»'\npassword_policy: strict",
    "password: '«{name}»'\nsecret: '«$wordfish»'\npassword: '{db_password}'\npassword: $DB_PASSWORD",
    "password: '«Correct Horse Battery»'\npassword: At least eight letters",
    "- value: '«swordfish»'\n  name: DB_PASSWORD\n- name: API_TOKEN\n  sync: false\n  value: |\n    «swordfish»\n- name: PASSWORD\n- value: shown",
    "Password:\n  Type: String\n  Default: '«swordfish»'\ntoken:\n  required: true\nother:\n  default: shown",
    'test: [CMD, "redis-cli", "-a", "«swordfish»"]\npassword: {{ .Values.password | default "«swordfish»" }}',
    '{"DBPassword":{"Type":"String","Default":"«swordfish»"}}',
    "dsn: Server=a;Password=«sword fish»;Pwd=«{sword;fish}»;Encrypt=true",
  ],
  "deploy/de.yml": ["password: '«swordfish»'\nlabels:\n  password: Kennwort"],
  "users.csv": ['sep=;\nname;Password;role\nalice;«swordfish»;admin\nbob;"«hali;but»";user', "token,count\nthe,4"],
  "guide.md": [
    "| user | password |\n| --- | --- |\n| alice | `«swordfish»` |",
    "| Name | Default |\n| - | - |\n| `DB_PASSWORD` | «swordfish» |\n| `DB_USER` | orchard |",
    "The default password is «qwerty». The admin password is «spring».",
    "The default password is «changeme».\nThe root password defaults to `«toortoor»`.",
    "Sign in with the username admin and password «opensesame».\nDefault credentials are admin/«dragonfly»",
    "The admin password is set to «monkeybusiness» by default.\nThe password for the test user is «sunshine»",
    "The default password is empty. The admin password is required.\nThe test password is **hashed**.",
    "If the password is wrong, try again.\nThe form has username and password fields.\nThe password is plaintext.",
    "The password is `«swordfish»`.\n\n**Password:** «Swordfish»\n\nlogin(password=typed)",
  ],
  "seed.sql": [
    "INSERT INTO users (name, password, at)\nVALUES ('a', '«swordfish»', now()), ('b', crypt('«halibut»', salt()), 1);",
    "CREATE LOGIN a WITH PASSWORD = N'«swordfish»';",
  ],
  "beans.xml": [
    '<property value="«swordfish»" name="password"/><property name="user" value="orchard"/>',
    '<setting name="Password" as="String">\n <value>«swordfish»</value>\n</setting><password plain="1">«swordfish»</password>',
  ],
  "db.properties": ["a.password=«{noop}sword #fish»\nb.password.reporting=«sword(fish)»\nc.password=@db.password@"],
  "setup.sh": [
    "echo 'machine a login me password «swordfish»' > ~/.netrc\necho 'db:5432:app:me:«swordfish»' > ~/.pgpass",
    "echo 'root:«swordfish»' | chpasswd\nkeytool -storepass «swordfish»\nssh -p 2222 host\nPASSWORD=`cat a`",
  ],
  "config.py": [
    'FLASK_TOKEN = "«swordfish»"\nEOF_TOKEN = "eof"\nPASSWORDS = ["«swordfish»", "«halibut»"]\nname = passwords["alice"]',
    'routes = {"password": ["PUT", "/password", update]}',
    'SECRET_KEY = "«This is a secret»" "«as well»"\npassword = "«{name}»"\npassword = f"{name}"',
    'password = os.getenv("X", "«swordfish»")\npassword = vault.read("orders")\nadd_argument("--password", default="«swordfish»")',
  ],
  "mirror.py": ['FTP("host", "bob", "«swordfish»")', 'ldap.simple_bind_s("cn=bob", "«swordfish»")'],
  "cookies.js": ['app.use(cookieParser("«swordfish»"));'],
  "drive.bat": [
    "net use z: \\\\host /user:bob «swordfish» /persistent:no",
    "net use z: \\\\host /user:bob /persistent:no",
  ],
  "Auth.java": ['user.password(encoder.encode("«swordfish»")); getConnection(\n url,\n "a",\n "«swordfish»");'],
  "accounts.yml": [
    "username: admin\npassword: '«Correct horse battery staple»'",
    "username: Username\npassword: Password",
    "db_password: '«Password»'\nsecret: '«my.secret.pw»'\nurl: amqp://me:«pw»@host\nurl: db://me:«p@ss/word»@host/a",
    "pin: '«482913»'\npin: 13\nmot_de_passe: '«swordfish»'\nclave: '«swordfish42»'\npassword: no",
  ],
  "connect.py": ['connect(user="me", password="«password»")', 'fields = {"user": "user", "password": "password"}'],
  "quotes.rb": ["password = %q(«swordfish»)\npassword = %w[a b].sample"],
  "quotes.lua": ["local password = [[«swordfish»]]"],
  "quotes.cpp": ['std::string password{"«swordfish»"}; auto secret = u8"«swordfish»";'],
  "quotes.erl": ['{password, <<"«swordfish»">>},'],
  "access.conf": [
    "user default on >«swordfish» ~*\ndb.password=«=swordfish»\nzip -P «swordfish» a.zip",
    '"me" "«md5a3556571e93b0d20722ba62be61e8c2d»"\nAuthorization: Basic me «swordfish»\n',
  ],
  "places.py": [
    'r = redis.Redis("localhost", 6379, 0, "«swordfish»")',
    'ssh.connect(host, 22, "deploy", "«swordfish»")',
    'env = environ.Env(DB_PASSWORD=(str, "«swordfish»"))',
    'cfg.get("db", "password", fallback="«swordfish»")',
  ],
  "places.js": [
    'await page.getByLabel("Password").fill("«swordfish»");',
    "cy.get('input[name=password]').type('«swordfish»');",
    'const auth = btoa("admin:«swordfish»");',
    'Buffer.from("admin:«swordfish»").toString("base64")',
    'basicAuth({ users: { admin: "«swordfish»" } })',
    'neo4j.auth.basic("neo4j", "«swordfish»")',
    'const [password, setPassword] = useState("«swordfish»");',
    'page.getByLabel("Password hint").click("left"); const [passwordShown] = useState("never")',
  ],
  "places.java": ['props.put(Context.SECURITY_CREDENTIALS, "«swordfish»");'],
  "places.cs": ['await userManager.CreateAsync(user, "«swordfish»");'],
  "places.go": [
    'Password string `default:"«swordfish»"`',
    'gin.BasicAuth(gin.Accounts{"admin": "«swordfish»"})',
    'bcrypt.GenerateFromPassword([]byte("«swordfish»"), 10)',
  ],
  "places.rs": ['#[arg(long, default_value = "«swordfish»")]\npassword: String,'],
  "places.rb": [
    'fill_in "Password", with: "«swordfish»"',
    'let(:password) { "«swordfish»" }\ninvalid_password = "«passw0rd»"\nform.param("password", "«swordfish»")',
  ],
  "places.kt": ['val password by lazy { "«swordfish»" }'],
  "places.c": ['strcpy(password, "«swordfish»");'],
  "places.sh": [
    "mosquitto_pub -u a -P «swordfish»",
    "mc alias set m http://h:9000 minio «swordfish»",
    'echo "mysql-server mysql-server/root_password password «swordfish»" | debconf-set-selections',
    "mysqladmin -u root password «swordfish»",
    "nmcli dev wifi connect Home password «swordfish»",
    "nmcli con modify Home wifi-sec.psk '«sword fish»'",
    "wpa_passphrase Home «swordfish»",
    "export BASIC_AUTH_USERS=admin:«swordfish»",
    "7z a -p«swordfish» a.7z",
    "ipmitool -U admin -P «swordfish» power on",
    "snmpwalk -v2c -c «swordfish» host",
    "oc login -u dev -p «swordfish»",
    'journalctl -u web -p err\nmysql -u root -p shop\ndocker run -u app -p "$PORT:80" web\nsnmpwalk -c public host',
  ],
  "scripts.md": [
    "数据库密码：«swordfish»\n",
    "默认账号/密码：admin/«123456»\n",
    "パスワード: `«swordfish»`\n",
    "Пароль: «swordfish»\n",
    "密码：请输入八位以上\n",
    "密码：BCrypt 加密\n",
    "| Setting | What |\n|---|---|\n| Password | «hunter2pass» |\n",
    "| Setting | What |\n|---|---|\n| Password | Required |\n",
  ],
  "places.conf": [
    "rocommunity «swordfish»\n",
    "user=bob:«hunter2pass»\n",
    "SFTP_USERS=bob:«hunter2pass»:1001\n",
    "user: www-data:www-data\n",
    "basicauth {\n  bob «hunter2pass»\n}\n",
    "url = https://a.org/v1?u=bob&p=«swordfish»\n",
    "url = https://a.org/v1?q=cats&p=second\n",
    'db = ("localhost", "root", "«swordfish»")\n',
    'session({ name: "id", keys: ["«swordfish»"] })\n',
    "echo -n '«hunter2pass»' | base64\n",
    "snmp-server community «swordfish» RO\n",
    "enable secret 0 «swordfish»\n",
    "username admin privilege 15 password 0 «swordfish»\n",
  ],
  "places.sql": ["UPDATE users SET password = MD5('«swordfish»');"],
  "places.md": ["Log in with `admin` / `«swordfish»`.", "Default credentials: admin / «swordfish»"],
  "places.robot": ["${PASSWORD}    «swordfish»\n"],
  "calls.py": [
    'pymysql.connect("localhost", "app", "«swordfish»", "shop")\ncx_Oracle.connect("scott", "«swordfish»", "db:1521/x")',
    'cx_Oracle.connect("scott/«swordfish»@db:1521/x")\nclient.username_pw_set("bob", "«swordfish»")',
    'Fernet(b"«swordfish»")\nhmac.new(b"«swordfish»", message)\nhmac.new(key, message, "sha256")',
    'password: Annotated[str, Field(min_length=3)] = "«swordfish»"',
    'login(request, user, "django.contrib.auth.backends.ModelBackend")\nreverse("core:user:login")',
    'signal.connect("clicked", "refresh", "now")\nlogin(name, os.getenv("LOGIN_PASSWORD"))',
  ],
  "calls.js": [
    'jwt.sign({ id: user.id, role }, "«swordfish»", { expiresIn: "1h" })\nredis.auth("«swordfish»")',
    'createHmac("sha256", "«swordfish»")\ncreateHmac("sha256", key).digest("hex")\nAES.encrypt(text, "«swordfish»")',
    'signInWithEmailAndPassword(auth, "bob@orchard.example", "«swordfish»")\nencoder.encode("hello")',
    'get("https://orchard.example/a?key=«swordfish12»&b=1")\nget("/settings?key=language")',
  ],
  "Calls.java": [
    'Credentials.basic("bob", "«swordfish»"); createCredential("bob", "shop", "«swordfish»".toCharArray());',
    'new DriverManagerDataSource(url, "sa", "«swordfish»"); Algorithm.HMAC256("«swordfish»");',
    'token.signWith(SignatureAlgorithm.HS512, "«swordfish»"); encoder.encode("«swordfish12»");',
  ],
  "Calls.cs": [
    'new SymmetricSecurityKey(Encoding.UTF8.GetBytes("«swordfish»")); new X509Certificate2("a.pfx", "«swordfish»");',
  ],
  "calls.go": [
    'NewCookieStore([]byte("«swordfish»"))\nNewDialer("smtp.orchard.example", 587, "bob", "«swordfish»")',
    'WithInternalAuth(r.Context(), "admin")',
  ],
  "calls.rs": [
    'get(url).basic_auth("bob", Some("«swordfish»")); Credentials::new("bob".into(), "«swordfish»".into());',
  ],
  "calls.rb": ['request.basic_auth "bob", "«swordfish»"'],
  "calls.php": [
    'ftp_login($link, "bob", "«swordfish»"); ldap_bind($link, "cn=admin", "«swordfish»"); Hash::make("«swordfish»");',
    'curl_setopt($link, CURLOPT_USERPWD, "bob:«swordfish»");',
  ],
  "setters.sh": [
    "set -x DB_PASSWORD «swordfish»\nsetenv DB_PASSWORD «swordfish»\ngit config --global sendemail.smtppass «swordfish»",
    'gh secret set DB --body "«swordfish»"\naws ssm put-parameter --name /db --value «swordfish»\nhttp -a bob:«swordfish» host',
    "printf '«swordfish»' | docker secret create db -\necho \"«swordfish»\" > /run/secrets/db",
  ],
  "setters.conf": [
    "fastcgi_param DB_PASSWORD «swordfish»;\nSetEnv DB_PASSWORD «swordfish»\nsentinel auth-pass main «swordfish»",
  ],
  "clients.yml": ['http_auth: ["elastic", "«swordfish»"]\nauth: ["basic", "bearer"]\nbindCredentials: "«swordfish»"'],
  fstab: ["//host/share /mnt cifs username=bob,password=«swordfish»,uid=1 0 0"],
  "store.ps1": ['dotnet user-secrets set "Db:Password" "«swordfish»"'],
  "test_login.py": [
    'password = "«swordfish12»"\nassert "«swordfish12»" not in page\npassword = "«postgres»"\nengine = "postgres"',
    'register_user(email, "«swordfish12»")\ncreate_user("bob", "«swordfish12»", "bob@orchard.example")',
    'password.encode("latin1")\nassert row[Fields.PASSWORD] == "«swordfish»"\nuser.check_password?("«swordfish»")',
  ],
  "deploy.py": [
    'run("aws configure set aws_session_token «swordfish»")\nconnect("postgres", "postgres", "«swordfish»")',
    'create_user(name, "bob12345", "«swordfish»")\nbcrypt.hashpw("«swordfish»" + salt)',
  ],
  "keys.sh": ['aws configure set aws_session_token "«swordfish»"'],
  "Sketch.java": [
    'WiFi.begin("Home Net", "«swordfish»", 6); new SecretKeySpec("«swordfish»".getBytes(Charset.forName(name)), "AES");',
  ],
  "repeated.sh": ["DB_PASSWORD=«swordfish12»\n./migrate shop «swordfish12»"],
  "login.feature": ['And I fill in "Password" with "«swordfish»"'],
  "redis.lua": [
    'local ok = red:auth("«swordfish»")\nred:auth("app", "«swordfish»")\nrequest:auth("basic")\nlink:auth("«swordfish12»")',
    'env:connect("shop", "app", "«swordfish»", "db", 3306)',
  ],
  "more.js": [
    'client.sendCommand(["AUTH", "«swordfish»"]); run.call("auth", "user"); checkAuth(id, "project", "edit")',
    'const password = isLive ? "«swordfish»" : "«halibut»";\nconst icon = visiblePassword ? "eye" : "eye-off";',
    'const password = ref("«swordfish»"), secret = String.raw`«swordfish»`, clientSecret = "app_" + random();',
    'userEvent.type(passwordBox, "«swordfish»"); passwordBox.value = "«swordfish12»"; resetPassword(id, "«halibut34»")',
    'bcrypt.compare("«swordfish»", hash); pbkdf2Sync("«swordfish»", salt); createCipheriv("aes-256-cbc", "«swordfish»", iv)',
    'loginToAdmin(page, "admin", "«swordfish12»"); xhr.open("GET", url, true, "bob", "«swordfish»")',
    'form.reset("password", "confirmation"); assertParamExists("updateSecret", "name", name)',
    `const key = {"kty":"OKP","x":"${FAKE_KEY_BODY}x","d":"«${FAKE_KEY_BODY}»"}, shape = {"d":"${FAKE_KEY_BODY}y"}`,
    'const S3_SECRET_KEY = "store.s3.secret-key", secret = hash("sha256", seed), OPEN_TOKENS = { begin: "end" }',
  ],
  "more.py": [
    'PASSWORD = \\\n    "«swordfish»"\npassword = read() if live else "«swordfish»"',
    'PASSWORD = env.str("PASSWORD", "«swordfish»")\nreader.option("password", "«swordfish»")',
    'manager.add_password(None, url, "bob", "«swordfish»")\nchild.expect("assword:")\nchild.sendline("«swordfish»")',
  ],
  "More.java": [
    'Map.of("user", "bob", "password", "«swordfish»"); AwsBasicCredentials.create("id", "«swordfish»");',
    'String getPassword() {\n  return "«swordfish»";\n}\nfactory.init(store, "«swordfish»".toCharArray());',
    '/** @param oauth2Token OAuth2AuthenticationToken\n*/ String apiKey = "org.orchard.keys.Provider";',
  ],
  "more.go": [
    'link.Bind("cn=admin", "«swordfish»")\ntoken.SignedString([]byte("«swordfish»"))\nPassword: ptr.To("«swordfish»"),',
    'flags.StringVarP(&pw, "password", "p", "«swordfish»", "help")\nrun("sshpass", "-p", typed)',
  ],
  "accounts.py": [
    'USERS = {"admin": "«swordfish12»"}\nusers = {"admin": "Administrator"}\nbot.login("«Hq4vTz82mLxc»")',
  ],
  "query.ps1": ["Invoke-Sqlcmd -Password «swordfish» -Query a\nInvoke-Sqlcmd -Password $typed"],
  "Names.java": [
    'accessKey = env.getOrDefault("STORE_ACCESS_KEY", "«swordfish»"); client.authWithPassword("admin", typed);',
    'authMethodPassword = "basic-form"; apiKeyBase = "backup:"; password = "#login_password";',
    'cpe = "cpe:2.3:a:orchard:shop:*:*:*:*:*:*:*:*"; flows = { "password" : {\n "scopes" : {} } }',
  ],
  "names.yml": ["usernameSecret: shop-user\nsecret: store-credentials\napi_token: LOOKUP(token)"],
  "notes.txt": [
    'PGPASSWORD="$STORED" psql -U {{ default "postgres" $user }}',
    "pub password: Option<StoredV1>,\n\nrun jdbc-user=bob,jdbc-password=«swordfish»,jdbc-driver=pg",
  ],
  "more.c": ['mysql_real_connect(link, "db", "app", "«swordfish»", "shop");\n#define PASSWORD _T("«swordfish»")'],
  "more.php": ["$redis->auth(['bob', '«swordfish»']);\n$password = <<<'TEXT'\n«swordfish»\nTEXT;"],
  "build.gradle": ['buildConfigField "String", "API_KEY", \'"«swordfish»"\''],
  "more.tf": [
    'password = sensitive("«swordfish»")\nvariable "password" {\n  validation {\n  }\n  default = "«swordfish»"\n}',
  ],
  "dump.sql": [
    "CREATE TABLE `users` (`id` int(11), `password` varchar(9));\nINSERT INTO `users` VALUES (1,'«swordfish»');",
    "COPY users (id, password, name) FROM stdin;\n1\t«swordfish»\tbob\n2\t\\N\tann\n\\.\nSELECT\tshown",
    "REPLACE INTO users (name, password) VALUES ('a', '«swordfish»');\nDECLARE @password NVARCHAR(50) = '«swordfish»';",
  ],
  "more.sh": [
    'redis-cli AUTH «swordfish»\nchpasswd <<< "root:«swordfish»"\nssh-keygen -N "«swordfish»" -f id\nssh-keygen -N "" -f id',
    "security unlock-keychain -p «swordfish» a\ngrafana-cli admin reset-admin-password «swordfish»\n",
    'echo "app ALL=(ALL) NOPASSWD:ALL"\nexport API_KEY=sk-your-api-key',
  ],
  "playbook.yml": [
    "password: \"{{ '«swordfish»' | password_hash('sha512') }}\"\npassword: \"{{ pw | default('«swordfish»') }}\"",
    "encryption:\n  key: '«swordfish»'\nauthorization:\n  credentials: '«swordfish»'\nsecret_raft: '«swordfish12»'",
    "secret:\n  {{- if .Values.store }}\n  items: []\nkey_validity: 168h0m0s\npassword_store: App\\Store\\Passwords",
  ],
  "cells.ipynb": ['  "smtp.login(\\"bob\\", \\"«swordfish»\\")\\n",\n  "print(\\"bob\\", \\"shown\\")"'],
  "toggle.html": ['<a (click)="\n  showPassword = !showPassword\n  confirmPwd = !confirmPwd\n">'],
  "messages/fr.json": ['{ "create_api_key": "Créer une clé", "client_secret": "Secret du client" }'],
  "login_nl.properties": ["Password=Wachtwoord bevestigen"],
  "application_it.properties": ["password=«swordfish»"],
  "Settings.cs": [
    'new() { { "User", "bob" }, { "Password", "«swordfish»" } };\nvar password = /* local */ "«swordfish»";',
  ],
  "Maps.swift": ['Services.provideAPIKey("«swordfish»")'],
  "cache.c": ['redisCommand(link, "AUTH «swordfish»");\nredisCommand(link, "AUTH %s", password);'],
  "router.conf": ['neighbor 10.0.0.1 password «swordfish»\na.example b.example : PSK "«swordfish»"'],
  "gems.sh": ["bundle config gems.example.org bob:«swordfish»"],
  "cluster.tf": [
    'resource "kubernetes_secret" "db" {\n  metadata { name = "db" }\n  data = {\n    admin = "«swordfish»"\n    other = "${var.other}"\n  }\n}',
    'resource "github_actions_secret" "deploy" {\n  secret_name     = "DEPLOY"\n  plaintext_value = "«swordfish»"\n}',
  ],
  "imports.go": ['import password "forge.example/a/password"'],
  "locales/de/login.json": ['{ "password": "Kennwort" }'],
};

it.each(Object.entries(MARKED))("masks the secrets in %s, and nothing else", (path, texts) => {
  for (const marked of texts) {
    const text = marked.replace(/[«»]/g, "");
    const expected = marked.replace(/«(.*?)»/g, (_, secret) => "*".repeat(secret.length));
    expect.soft(maskSecrets(text, path)).toBe(expected);
  }
});

it("leaves YAML and JSON that still parse", () => {
  expect(parse(maskSecrets("password: swordfish\nuser: a", "a.yml"))).toEqual({ password: "*******", user: "a" });
  expect(parse(maskSecrets("password: sa", "a.yml"))).toEqual({ password: "??" });
  expect(parse(maskSecrets("passwords: [tuna, halibut]", "a.yml"))).toEqual({ passwords: ["**", "*****"] });
  expect(JSON.parse(maskSecrets('{ "password": 123456, "a": 1 }', "a.json"))).toEqual({ password: "****", a: 1 });
});

it("finds a key wherever it lies in a long file", () => {
  for (let at = 65_520; at < 65_545; at++)
    expect(maskSecrets(`${"\n".repeat(at)}password: hunter22\n`, "app.yml").trim()).toBe('password: "******"');
});
