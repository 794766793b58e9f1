from urdf_tools.cli.main import command

if __name__ == "__main__":
    command()
