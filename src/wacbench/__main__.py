from wacbench.cli.main import main

main()
