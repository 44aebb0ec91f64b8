# Starts Java for the launchers of a checkout and of a release, which source this file.
# They set $java, $classpath, and $cache: a folder for what makes later runs start sooner, or nothing.
#   JAVA_OPTS  more options for Java, such as -Xmx8g

# Under the C locale, Java cannot open files whose names are not ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) export LC_ALL=C.UTF-8 2>/dev/null ;;
esac

options=(--add-modules jdk.incubator.vector -XX:MaxRAMPercentage=75 -XX:-UsePerfData
  -Xlog:disable '-Xlog:all=error,cds*=off:stderr')
[[ "${JAVA_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-}" == *+Use*GC* ]] || options+=(-XX:+UseParallelGC)
[[ ! -t 1 ]] || options+=(-Degg.terminal.out=true)
[[ ! -t 2 ]] || options+=(-Degg.terminal.err=true)
read -r -a user_options <<<"${JAVA_OPTS-}"
options+=(${user_options[@]+"${user_options[@]}"} -cp "$classpath")
launch=("${options[@]}" bio.egg.cli.Main "$@")

# Java has no switch for its notice about the Vector API, so that one line is taken out.
without_notice() {
  trap '' INT
  local line
  while IFS= read -r line && [[ $line != 'WARNING: Using incubator modules'* ]]; do
    printf '%s\n' "$line"
  done
  exec cat
}

# Class-data sharing: a command's first successful run lists its classes, which are then archived.
# An archive made at exit would leave out picocli's, whose bytecode is too old.
command=${1-}
if [[ -z $cache || ! $command =~ ^[a-z]+$ || ${JAVA_OPTS-} == *-Xshare* ]]; then
  exec "$java" "${launch[@]}" 2> >(without_notice >&2)
fi
# An archive holds only for one Java and one set of jars, in one place.
IFS=: read -r -a jars <<<"$classpath"
key=$(LC_ALL=C TZ=UTC ls -lLn "$java" "${jars[@]}" | cksum)
archive=$cache/$command-${key%% *}.jsa
if [[ -f $archive ]]; then
  exec "$java" "-XX:SharedArchiveFile=$archive" "${launch[@]}" 2> >(without_notice >&2)
elif [[ ! -w $cache || -e $archive.claim || " $* " == *" --help "* || " $* " == *" -h "* ]]; then
  exec "$java" "${launch[@]}" 2> >(without_notice >&2)
fi
draft=$archive.$$
"$java" "-XX:DumpLoadedClassList=$draft.list" "${launch[@]}" <&0 2> >(without_notice >&2) &
child=$!
trap 'kill "$child" 2>/dev/null && wait "$child"; rm -f "$draft.list"' EXIT
status=0
wait "$child" || status=$?
trap 'rm -f "$draft" "$draft.list"' EXIT
# Of many first runs at once, as in a job array, only one makes the archive.
if [[ $status == 0 ]] && mkdir "$archive.claim" 2>/dev/null &&
  "$java" -Xshare:dump "-XX:SharedClassListFile=$draft.list" "-XX:SharedArchiveFile=$draft" \
    "${options[@]}" >/dev/null 2>&1; then
  mv -f "$draft" "$archive"
fi
exit "$status"
