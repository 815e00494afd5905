from mwealign.cli import main

main()
