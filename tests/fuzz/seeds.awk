# Cuts file tests into their modules and rule files into their rules, one seed each, in the folder `to`.
FNR == 1 || /^; ---/ || /^Name:/ {
  close(seed)
  seed = to "/seed" ++count
}
!/^;/ && NF { print > seed }
