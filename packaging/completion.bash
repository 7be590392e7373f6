# shellcheck shell=bash
# Bash completion for theriac. The commands, options and passes come from the program itself.

_theriac() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  if ((COMP_CWORD == 1)); then
    choices="$("$1" --help | awk '/^  / { print $1 }') --help --version"
  elif [[ ${COMP_WORDS[1]} == cargo ]]; then
    if ((COMP_CWORD == 2)); then
      choices=$(cargo --list 2>/dev/null | awk '/^ / { print $1 }')
    elif [[ $word == -* ]]; then
      choices=$(cargo "${COMP_WORDS[2]}" --help 2>/dev/null | grep -oE -- '--[-[:alnum:]]+')
    fi
  elif [[ ${COMP_LINE:0:COMP_POINT} =~ -passes=[^[:space:]]*$ ]]; then
    word=${word#=}
    choices=$("$1" opt -print-passes | grep -v '<' | sed "s/^/$(grep -o '^[a-z0-9,-]*,' <<<"$word")/")
  elif [[ $word == -* ]]; then
    choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE '^  -[-[:alnum:]]+=?')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
  if [[ ${COMPREPLY[0]:-} == *= ]]; then compopt -o nospace 2>/dev/null || true; fi
}

complete -o default -F _theriac theriac
