from voevoda.cli import main

main()
