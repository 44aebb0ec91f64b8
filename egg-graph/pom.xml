<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>bio.egg</groupId>
    <artifactId>egg-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>egg-graph</artifactId>
  <description>Graph networks, and the residue graph with its features.</description>

  <properties>
    <egg.module>bio.egg.graph</egg.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>bio.egg</groupId>
      <artifactId>egg-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>bio.egg</groupId>
      <artifactId>egg-structure</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>bio.egg</groupId>
      <artifactId>egg-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <!-- The parity suite, for the other engines' tests. -->
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
