// Fetches Wine 10 and Windows builds of real programs into .cache/windows, once. Nothing is installed on the system.
import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { ROOT, sha256 } from "../../build/project.ts";
import { once } from "../../test/support/package.ts";

// Debian 13's packages, unpacked into a root of their own. apt is given a state of its own, and this system's mirror.
const WINE_10 = `
mkdir -p apt/lists/partial apt/cache/archives/partial apt/empty root
touch apt/status
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$')
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >apt/sources.list
cat >apt/config <<END
Dir::State::lists "$PWD/apt/lists";
Dir::State::status "$PWD/apt/status";
Dir::Cache "$PWD/apt/cache";
Dir::Etc::sourcelist "$PWD/apt/sources.list";
Dir::Etc::sourceparts "$PWD/apt/empty";
END
apt-get -qq -c apt/config update
apt-get -qq -c apt/config install -y -d --no-install-recommends wine wine64 bash coreutils libc-bin fonts-dejavu-core
for package in apt/cache/archives/*.deb; do dpkg-deb -x "$package" root; done
for folder in bin lib lib64 sbin; do [ -e root/$folder ] || ln -s usr/$folder root/$folder; done
[ -e root/usr/bin/sh ] || ln -s bash root/usr/bin/sh
cp /etc/passwd /etc/group root/etc/
mkdir -p root/tmp root/usr/lib/x86_64-linux-gnu/wine/i386-windows
dpkg-deb -e apt/cache/archives/libwine_*.deb root/libwine
bwrap --bind root / --dev /dev --proc /proc /libwine/postinst configure
rm -rf apt`;

const WHEELS = ["cmake==3.31.10", "wxPython==4.2.2", "six==1.16.0", "PySide6_Essentials==6.5.3", "shiboken6==6.5.3"];
const PROGRAMS = `
rm -rf python
micromamba create -q -y -p "$PWD/python" -c conda-forge --platform win-64 python=3.11
python3 -m pip download -q --disable-pip-version-check --no-deps --only-binary=:all: \\
  --platform win_amd64 --python-version 3.11 -d wheels ${WHEELS.join(" ")}
for wheel in wheels/*.whl; do python3 -m zipfile -e "$wheel" python/Lib/site-packages; done
rm -rf wheels`;

async function fetched(name: string, script: string): Promise<string> {
  const folder = join(ROOT, ".cache/windows", name);
  mkdirSync(folder, { recursive: true });
  await once(join(folder, "stamp"), sha256(script), `cd "$1"${script}`, [realpathSync(folder)]);
  return realpathSync(folder);
}

/** The root folder of a small Debian 13 with Wine 10. */
export async function fetchWine10(): Promise<string> {
  return join(await fetched("wine10", WINE_10), "root");
}

/** The folder of a Windows Python that has wxPython, PySide6 and CMake. */
export async function fetchPrograms(): Promise<string> {
  return join(await fetched("programs", PROGRAMS), "python");
}
