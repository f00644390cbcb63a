# shellcheck shell=bash
# Packages of Debian and Ubuntu. On other systems these functions install nothing.

has_apt() {
    command -v apt-get >/dev/null
}

# Prints the major version of the packaged PostgreSQL in use, or else of the distribution's own.
# Fails where the PostgreSQL in use is not a packaged one.
apt_major() {
    has_apt || return
    if command -v pg_config >/dev/null; then
        [[ $(pg_config --bindir) == /usr/lib/postgresql/* ]] && major_of pg_config
    else
        as_root apt-get update -qq >&2
        apt-cache depends postgresql | grep -oPm1 'Depends: postgresql-\K[0-9]+'
    fi
}

# Installs the packages that are missing, without creating or restarting a cluster.
apt_install() (
    has_apt || return 0
    missing=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing with apt: ${missing[*]}"
    as_root apt-get update -qq || return
    install=(apt-get install --yes -qq --no-install-recommends "${missing[@]}")
    if [[ $(pg_lsclusters 2>/dev/null) == *online* &&
        $("${install[@]}" --simulate) =~ Inst\ postgresql-[0-9]+\ \[ ]]; then
        die "that would upgrade and restart your PostgreSQL; when it suits you, run: ${install[*]}"
    fi

    no_cluster=/etc/postgresql-common/createcluster.d/aggx.conf
    trap 'as_root rm -f "$no_cluster"' EXIT
    as_root mkdir -p "${no_cluster%/*}"
    echo 'create_main_cluster = false' | as_root tee "$no_cluster" >/dev/null
    as_root env DEBIAN_FRONTEND=noninteractive "${install[@]}" >/dev/null
)
