from microstroke.cli import main

main()
