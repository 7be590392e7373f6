"""What bench/builds builds, and how.

Each step is a shell script that runs in the top folder of a copy of the sources. CC, CXX, CFLAGS, CXXFLAGS and CARGO
are set. $WORKLOADS is bench/workloads, and $INPUTS the folder that inputs.py fills.
"""
from dataclasses import dataclass


@dataclass(frozen=True)
class Package:
    name: str  # of a source package of Debian's, or of a folder in bench/crates
    build: str  # the step that is timed
    test: str
    workload: str  # prints the same with either compiler
    product: str  # the file whose size counts
    configure: str = ""
    prepare: str = ""  # builds what the workload needs besides the package
    is_rust: bool = False


def cmake(*options: str) -> str:
    return f"cmake -G Ninja -B out -DCMAKE_BUILD_TYPE=None {' '.join(options)}"


def ninja(*targets: str) -> str:
    return f"ninja -C out -j1 {' '.join(targets)}"


def ctest(*names: str) -> str:
    return f"ctest --test-dir out --output-on-failure --no-tests=error -R '^({'|'.join(names)})$'"


def workload_on(library: str, headers: str, source: str) -> str:
    return f'$CXX $CXXFLAGS -I{headers} "$WORKLOADS/{source}" {library} -lpthread -o workload'


def crate(name: str) -> Package:
    program = f"target/release/{name}"
    return Package(name, is_rust=True, configure="cargo generate-lockfile", product=program, workload=program,
                   build="$CARGO build --release -j1 --target-dir target",
                   test="$CARGO test --release --target-dir target")


FMT_TESTS = ("args-test", "printf-test")
RE2_TESTS = ("parse_test", "re2_test", "search_test")

PACKAGES = (
    # Lua's tests are not in its package, whose `make test` only starts the program.
    Package("lua5.4",
            # Debian's patch to the makefiles has libtool compile each file four times.
            configure="patch -R -p1 <debian/patches/0001-build-system.patch"
                      " && echo '#define DEB_HOST_MULTIARCH \"\"' >src/lua5.4-deb-multiarch.h",
            build='make linux CC="$CC" MYCFLAGS="$CFLAGS"', test="make test",
            workload='src/lua "$WORKLOADS/words.lua"', product="src/lua"),
    Package("lz4",
            build="make -C lib liblz4.a && make -C programs lz4 && make -C tests datagen",
            test="make -C tests test-lz4-basic test-lz4-multiple test-lz4-frame-concatenation",
            workload='for level in 1 9 12; do programs/lz4 -$level -c "$INPUTS/text" | tee packed | programs/lz4 -dc | cksum;'
                     " cksum packed; done",
            product="programs/lz4"),
    Package("xz-utils",
            # Debian's patches leave generated files older than their sources.
            configure="find . -exec touch -r configure {} + && ./configure --disable-shared --disable-nls --disable-doc",
            build="make", test="make check",
            workload='src/xz/xz -1 -c "$INPUTS/text" | tee packed | src/xz/xz -dc | cksum; cksum packed',
            product="src/xz/xz"),
    Package("lame",
            configure="./configure --disable-shared --disable-gtktest",
            build="make", test="make test SHELL=/bin/bash && test -s testcase.new.mp3",
            workload='frontend/lame --quiet "$INPUTS/sound.wav" - | cksum', product="frontend/lame"),
    Package("flac",
            configure=cmake("-DWITH_OGG=OFF -DBUILD_CXXLIBS=OFF -DBUILD_EXAMPLES=OFF -DBUILD_DOCS=OFF -DINSTALL_MANPAGES=OFF",
                            '-DCMAKE_C_FLAGS="$CFLAGS -DNDEBUG"'),
            # The others take many minutes, or fail for root.
            build=ninja("flacapp metaflac test_cuesheet test_picture"), test=ctest("grabbag", "metaflac"),
            workload='for level in 0 3 5 8; do out/src/flac/flac -sf -$level "$INPUTS/sound.wav" -o packed.flac;'
                     " out/src/flac/flac -sdc packed.flac | cksum; done",
            product="out/src/flac/flac"),
    Package("re2",
            configure="PATH=/usr/bin:$PATH make REBUILD_TABLES=1 re2/{perl_groups,unicode_casefold,unicode_groups}.cc && "
                      + cmake(),
            build=ninja(*RE2_TESTS), test=ctest(*RE2_TESTS),
            prepare=workload_on("out/libre2.a", ".", "re2.cpp"), workload='./workload <"$INPUTS/text"',
            product="out/libre2.a"),
    Package("cadical",
            # Its configure script appends a level of optimization of its own.
            configure='./configure && sed -i "/^CXXFLAGS=/s/\\$/ $CXXFLAGS/" build/makefile',
            build="make -C build", test="CADICALBUILD=../build make -C test usage trace cnf",
            workload="build/cadical -c 20000 test/cnf/prime4294967297.cnf | grep -Eo '^c (conflicts|propagations): +[0-9]+'",
            product="build/cadical"),
    Package("box2d",
            configure=cmake("-DBOX2D_BUILD_TESTBED=OFF"), build=ninja(), test="out/bin/unit_test",
            prepare=workload_on("out/bin/libbox2d.a", "include", "box2d.cpp"), workload="./workload",
            product="out/bin/libbox2d.a"),
    Package("fmtlib",
            configure=cmake("-DFMT_DOC=OFF"), build=ninja(*FMT_TESTS), test=ctest(*FMT_TESTS),
            prepare=workload_on("out/libfmt.a", "include", "fmt.cpp"), workload="./workload", product="out/libfmt.a"),
    Package("tinyxml2",
            configure=cmake(), build=ninja(), test=ctest("xmltest"),
            prepare=workload_on("out/libtinyxml2.a", ".", "tinyxml2.cpp"), workload='./workload <"$INPUTS/text"',
            product="out/libtinyxml2.a"),
    # Its test program would take many times as long to build as the library, so only some of its files are compiled.
    Package("yaml-cpp",
            configure=cmake("-DYAML_CPP_BUILD_TESTS=OFF"), build=ninja("yaml-cpp-parse"),
            test="$CXX -Iinclude -Isrc -Itest test/main.cpp test/parser_test.cpp test/integration/load_node_test.cpp"
                 " test/integration/node_spec_test.cpp out/libyaml-cpp.a -lgmock -lgtest -o tests && ./tests",
            workload='out/util/parse "$INPUTS/records.yaml" | cksum', product="out/libyaml-cpp.a"),
    crate("logs"),
    crate("notes"),
)
